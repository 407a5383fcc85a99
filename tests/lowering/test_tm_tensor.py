import numpy as np
import pytest

from tests.lowering.snippets import check, counting, function, whole


def scan(combiner, inclusive):
    return f"""
        %r0, %r1 = tm_tensor.scan dimension(1) inclusive({inclusive})
          ins(%a : !a) outs(%a, %b : !a, !b) {{
        ^bb0(%x: f32, %y: f32):
          %z = arith.{combiner} %x, %y : f32
          tm_tensor.yield %z : f32
        }} -> !a, !b
    """


@pytest.mark.parametrize(("combiner", "meaning"), [("addf", np.add), ("subf", np.subtract)])
def test_an_inclusive_scan(run, combiner, meaning):
    a = whole(2, 150)
    scanned = meaning.accumulate(a, 1)
    check(run, scan(combiner, "true"), [a, whole(2)], [scanned, scanned[:, -1]])


def test_an_exclusive_scan_starts_from_its_accumulator(run):
    a, b = whole(2, 5), whole(2)
    scanned = np.column_stack([b, a[:, :-1]]).cumsum(1)
    check(run, scan("addf", "false"), [a, b], [scanned, scanned[:, -1]])


SCATTER = """
    %r0 = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%a, %b : !a, !b) outs(%c : !c) {
    ^bb0(%update: i32, %old: i32):
      %new = arith.subi %old, %update : i32
      tm_tensor.yield %new : i32
    } -> !c
"""


def test_a_scatter_with_repeated_rows(run):
    a, b, c = counting(3, 2), np.int32([[2], [0], [2]]), counting(4, 2)
    expected = c.copy()
    np.subtract.at(expected, b[:, 0], a)
    check(run, SCATTER, [a, b, c], [expected])


def test_a_scatter_stays_one(filecheck):
    inputs = [counting(3, 2), counting(3, 1), counting(4, 2)]
    filecheck(function("// CHECK: core.scatter" + SCATTER, inputs, inputs[2:]), ["lower-to-core"])


@pytest.mark.parametrize(
    ("keys", "comparison", "order"),
    [
        (np.float32([2, np.nan, -1, 2, 0]), "cmpf ole", [2, 4, 0, 3, 1]),
        (np.float32([2, np.nan, -1, 2, 0]), "cmpf oge", [1, 0, 3, 4, 2]),
        (np.int32([2, 5, -1, 2, 0]), "cmpi sge", [1, 0, 3, 4, 2]),
    ],
)
def test_a_sort_is_stable(run, keys, comparison, order):
    body = f"""
        %r0, %r1 = tm_tensor.sort dimension(0) outs(%a, %b : !a, !b) {{
        ^bb0(%x: !key, %y: !key, %i: i64, %j: i64):
          %ordered = arith.{comparison}, %x, %y : !key
          tm_tensor.yield %ordered : i1
        }} -> !a, !b
    """
    key = f"{keys.dtype.kind}32"
    check(run, body, [keys, np.arange(5)], [keys[order], np.array(order)], key=key)


def test_top_k_merges_with_its_outputs_and_prefers_low_indices(run):
    body = """
        %r0, %r1 = tm_tensor.topk dimension(0) ins(%a : !a) outs(%b, %c : !b, !c) {
        ^bb0(%x: f32, %y: f32):
          %wins = arith.cmpf olt, %x, %y : f32
          tm_tensor.yield %wins : i1
        } -> !b, !c
    """
    inputs = [np.float32([4, 2, 9, 2, 0]), np.float32([2, 7, np.inf, np.inf]), counting(4) + 1]
    check(run, body, inputs, [np.float32([0, 2, 2, 2]), np.int32([4, 1, 2, 3])])


def test_attention_with_a_mask(run):
    query, key, value = whole(2, 3, 4), whole(2, 5, 4), whole(2, 5, 6)
    mask = np.broadcast_to(np.tri(3, 5, dtype=bool), (2, 3, 5)).copy()
    weights = np.exp(query @ key.transpose(0, 2, 1) / 2) * mask
    body = """
        %out = tensor.empty() : !r0
        %r0 = tm_tensor.attention ins(%a, %b, %c, %d : !a, !b, !c, !d) outs(%out : !r0) -> !r0
    """
    expected = weights / weights.sum(2, keepdims=True) @ value
    check(run, body, [query, key, value, mask], [expected], atol=1e-5)


def test_attention_takes_its_scale(run):
    body = """%e = tensor.empty() : !r0
    %r0 = tm_tensor.attention {scale = 1.0 : f64}
      ins(%a, %b, %c : !a, !b, !c) outs(%e : !r0) -> !r0"""
    inputs = [np.float32([[[1, 1]]]), np.float32([[[2, 2], [0, 0]]]), np.float32([[[1], [0]]])]
    check(run, body, inputs, [np.float32([[[0.98201376]]])])


@pytest.mark.parametrize("is_added", [False, True])
def test_a_row_of_attention_that_is_all_masked_is_zero(run, is_added):
    body = """%e = tensor.empty() : !a
    %r0 = tm_tensor.attention ins(%a, %a, %a, %b : !a, !a, !a, !b) outs(%e : !a) -> !a"""
    mask = np.array([[[True, True], [False, False]]])
    mask = np.where(mask, 0, -np.inf).astype(np.float32) if is_added else mask
    check(run, body, [np.float32([[[1], [2]]]), mask], [np.float32([[[1.7310586], [0]]])])
