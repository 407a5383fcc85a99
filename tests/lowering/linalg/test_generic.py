import numpy as np
import pytest

from tests.lowering.snippets import check, complaint, counting, function, whole


def generic(results, loops, maps, ins, outs, body, element="i32"):
    """`loops` names the loops, in capitals for reductions. In the body, %xa is an element of %a."""
    spelled = ", ".join(f"affine_map<({', '.join(loops.lower())}) -> ({m})>" for m in maps)
    kinds = ", ".join('"reduction"' if loop.isupper() else '"parallel"' for loop in loops)
    taken = ", ".join(f"%x{name}: {element}" for name in ins + outs)

    def group(word, names):
        values, types = (", ".join(sigil + name for name in names) for sigil in "%!")
        return f"{word}({values} : {types})" if names else ""

    return f"""
        {results} = linalg.generic {{indexing_maps = [{spelled}], iterator_types = [{kinds}]}}
          {group("ins", ins)} {group("outs", outs)} {{
        ^bb0({taken}):
          {body}
        }} -> ({", ".join(f"!{name}" for name in outs)})
    """


COPY = "linalg.yield %xa : i32"
ADD = "%sum = arith.addi %xa, %xb : i32\nlinalg.yield %sum : i32"


def test_maps_with_constants_and_arithmetic(run):
    a = counting(3, 8, 2)
    body = generic("%r0", "ij", ["2, j * 2 + i floordiv 2, i mod 2", "j, i"], "a", "b", COPY)
    j, i = np.indices((3, 4))
    check(run, body, [a, counting(3, 4)], [a[2, j * 2 + i // 2, i % 2]])


def test_a_reduction_starts_from_its_output(run):
    a, b = counting(3, 4, 5), counting(4, 1)
    body = generic("%r0", "IjK", ["i, j, k", "j, 0"], "a", "b", ADD)
    check(run, body, [a, b], [a.sum((0, 2), np.int32)[:, None] + b])


def test_a_reduction_that_does_not_commute_keeps_its_order(run):
    horner = """
        %three = arith.constant 3 : i32
        %scaled = arith.muli %xb, %three : i32
        %next = arith.subi %scaled, %xa : i32
        linalg.yield %next : i32
    """
    a, expected = whole(20, 30, dtype=np.int32), np.ones(1, np.int32)
    for x in a.flat:
        expected = expected * 3 - x
    body = generic("%r0", "IJ", ["i, j", ""], "a", "b", horner)
    check(run, body, [a, np.array(1, np.int32)], [expected.reshape(())])


@pytest.mark.parametrize("length", [0, 3])
def test_an_empty_reduction_leaves_its_output(run, length):
    a, b = counting(2, length), -counting(2)
    body = generic("%r0", "iJ", ["i, j", "i"], "a", "b", COPY)
    check(run, body, [a, b], [a[:, -1] if length else b], a="tensor<2x?xi32>")


def test_outputs_along_different_loops(run):
    totals = """
        %row = arith.addi %xa, %xb : i32
        %column = arith.maxsi %xa, %xc : i32
        linalg.yield %row, %column, %row : i32, i32, i32
    """
    a, b, c = whole(3, 4, dtype=np.int32), counting(3), -counting(4)
    body = generic("%r0, %r1, %r2", "iJ", ["i, j", "i", "j", "i, j"], "a", "bcd", totals)
    running = a.cumsum(1, np.int32) + b[:, None]
    check(run, body, [a, b, c, a], [running[:, -1], np.maximum(a.max(0), c), running])


@pytest.mark.parametrize(
    ("loops", "place", "shape"),
    [
        ("ij", "i * 2 + 1, j", (7, 4)),
        ("iJ", "i, i", (3, 3)),
        ("iJ", "1, i", (2, 3)),
        ("iJ", "i + j", (6,)),
        ("ij", "i + j", (6,)),
        ("ij", "i, j // 2, j % 2", (3, 2, 2)),
        ("ij", "2 - i, 3 - j", (3, 4)),
    ],
)
def test_output_maps_that_are_not_permutations(run, loops, place, shape):
    a, b = counting(3, 4), 100 * counting(*shape)
    expected = b.copy()
    for i, j in np.ndindex(a.shape):
        expected[eval(place, {"i": i, "j": j})] += a[i, j]
    spelled = place.replace("//", "floordiv").replace("%", "mod")
    check(run, generic("%r0", loops, ["i, j", spelled], "a", "b", ADD), [a, b], [expected])


ARGMAX = """
    %r0, %r1 = linalg.reduce ins(%a, %b : !a, !b) outs(%c, %d : !c, !d) dimensions = [1]
      (%x: f32, %i: i64, %best: f32, %where: i64) {
        %greater = arith.cmpf ogt, %x, %best : f32
        %value = arith.maximumf %x, %best : f32
        %place = arith.select %greater, %i, %where : i64
        linalg.yield %value, %place : f32, i64
      }
"""


def argmax_inputs(length):
    places = np.indices((3, length))[1]
    return [whole(3, length), places, np.full(3, -np.inf, np.float32), np.zeros(3, np.int64)]


@pytest.mark.parametrize("length", [7, 100_000])
def test_argmax_takes_the_first_of_equals(run, length):
    inputs = argmax_inputs(length)
    check(run, ARGMAX, inputs, [inputs[0].max(1), inputs[0].argmax(1)])


@pytest.mark.parametrize("keep", ["arith.maximumf %x, %best", "arith.select %greater, %x, %best"])
def test_argmax_meets_nan_as_its_steps_in_order_would(run, keep):
    a, *others = argmax_inputs(5000)
    a[:, 2500], a[0, 2490], a[:2, 4000], a[2, 0] = np.nan, 8, 9, np.nan
    if "select" in keep:
        expected = [np.nanmax(a, 1), np.nanargmax(a, 1)]
    else:
        expected = [a.max(1), np.array([2490, a[1, :2500].argmax(), 0])]
    check(run, ARGMAX.replace("arith.maximumf %x, %best", keep), [a, *others], expected)


def test_argmax_is_shared_among_threads(filecheck):
    checks = "// CHECK-NOT: core.for\n// CHECK: core.reduce\n// CHECK-NOT: core.for\n"
    inputs = argmax_inputs(7)
    filecheck(function(checks + ARGMAX, inputs, inputs[2:]), ["lower-to-core"])


def test_an_unused_argmax_leaves_a_plain_reduction(filecheck):
    checks = "// CHECK: core.reduce\n// CHECK-NOT: arith.select\n// CHECK: arith.maximumf\n"
    inputs = argmax_inputs(7)
    filecheck(function(checks + ARGMAX, inputs, inputs[2:3]), ["lower-to-core"])


def test_an_ignored_output_is_never_read(filecheck):
    checks = "// CHECK: core.load\n// CHECK-NOT: core.load\n"
    body = generic("%r0", "ij", ["j, i", "i, j"], "a", "b", COPY)
    filecheck(function(checks + body, [counting(2, 2)] * 2, [counting(2, 2)]), ["lower-to-core"])


LOOKUP = """
    %row = arith.index_cast %xa : i32 to index
    %column = linalg.index 1 : index
    %four = arith.constant 4 : index
    %valid = arith.cmpi ult, %row, %four : index
    cf.assert %valid, "no such row"
    %found = tensor.extract %c[%row, %column] : !c
    linalg.yield %found : i32
"""


def test_a_body_gathers_and_asserts(run):
    body, table = generic("%r0", "ij", ["i", "i, j"], "a", "b", LOOKUP), counting(4, 3)
    check(run, body, [np.int32([3, 0]), counting(2, 3), table], [table[[3, 0]]])
    with pytest.raises(Exception, match="no such row"):
        check(run, body, [np.int32([4, 0]), counting(2, 3), table], [table[[3, 0]]])


def test_a_generic_may_only_assert(run):
    body = generic("", "i", ["i"], "a", "", 'cf.assert %xa, "not all"\nlinalg.yield', "i1")
    body = body.replace(" = linalg", "linalg").replace("-> ()", "%r0 = arith.andi %a, %a : !a")
    check(run, body, [np.ones(3, bool)], [np.ones(3, bool)])
    with pytest.raises(Exception, match="not all"):
        check(run, body, [np.arange(3) > 0], [np.arange(3) > 0])


def test_the_short_forms(run):
    a, b = whole(2, 3), whole(3)
    body = """
        %r0 = linalg.map { arith.mulf } ins(%a, %a : !a, !a) outs(%a : !a)
        %r1 = linalg.reduce { arith.subf } ins(%a : !a) outs(%b : !b) dimensions = [0]
    """
    check(run, body, [a, b], [a * a, b - a.sum(0)])


@pytest.mark.parametrize(
    ("maps", "body", "message"),
    [
        (["i, j", "j, i"], COPY, "dimension 0 of operand 1 (tensor<2x3xi32>) must be 3"),
        (["i", "i, j"], COPY, "operand 0 must have rank 1"),
        (["i, j + 1", "i, j"], COPY, "index beyond dimension 1 of operand 0"),
        (["i, 0", "i, 0"], COPY, "extent of the loop d1"),
        (["i, j"], COPY, "expected 2 indexing maps, but found 1"),
        (
            ["i, j", "i, j"],
            "%x = arith.constant 1.0 : f32\nlinalg.yield %x : f32",
            "must yield i32",
        ),
    ],
)
def test_invalid_generics(refusal, maps, body, message):
    text = generic("%r", "ij", maps, "a", "b", body)
    for alias in ("!a", "!b"):
        text = text.replace(alias, "tensor<2x3xi32>")
    assert message in complaint(refusal, "%a: tensor<2x3xi32>, %b: tensor<2x3xi32>", text)


def test_an_index_needs_a_loop(refusal):
    assert "no loop 0" in complaint(refusal, "", "%r = linalg.index 0 : index")
