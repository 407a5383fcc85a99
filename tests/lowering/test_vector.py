import numpy as np

from tests.lowering.snippets import check, complaint, counting, function, type_of, whole


def on_vectors(run, body, inputs, expected, **types):
    names = [*"abc"[: len(inputs)], *(f"r{k}" for k in range(len(expected)))]
    pairs = zip(names, [*inputs, *expected], strict=True)
    vectors = {name: type_of(value).replace("tensor", "vector") for name, value in pairs}
    check(run, body, inputs, expected, **vectors | types)


def test_arithmetic_and_reductions(run):
    a, b = whole(2, 3), whole(3)
    body = """
        %r0 = vector.fma %a, %a, %a : !a
        %r1 = arith.addf %b, %b : !b
        %r2 = vector.reduction <add>, %b, %c : !b into f32
        %r3 = vector.reduction <maximumf>, %b : !b into f32
        %r4 = vector.multi_reduction <mul>, %a, %b [0] : !a to !b
        %r5 = vector.outerproduct %b, %b : !b, !b
    """
    expected = [a * a + a, b + b, b.sum() + 10, b.max(), a.prod(0) * b, np.outer(b, b)]
    on_vectors(run, body, [a, b, np.float32(10)], expected)


def test_moving_elements(run):
    a, b = counting(2, 3), -counting(3)
    body = """
        %r0 = vector.extract %a[%c] : !b from !a
        %r1 = vector.extract %a[0, 2] : i32 from !a
        %r2 = vector.insert %b, %a[%c] : !b into !a
        %r3 = vector.shuffle %r0, %b [5, 0, 3, 0] : !b, !b
        %r4 = vector.transpose %a, [1, 0] : !a to !r4
        %r5 = vector.shape_cast %a : !a to !r5
        %r6 = vector.broadcast %b : !b to !a
        %x, %y, %z = vector.to_elements %b : !b
        %r7 = vector.from_elements %z, %x : !r7
        %r8 = vector.extract_strided_slice %b {offsets = [1], sizes = [2], strides = [1]}
          : !b to !r7
        %r9 = vector.insert_strided_slice %r7, %a {offsets = [1, 1], strides = [1]} : !r7 into !a
    """
    expected = [a[1], a[0, 2], np.stack([a[0], b]), np.int32([-3, 4, -1, 4]), a.T, a.ravel()]
    expected += [np.stack([b, b]), b[[2, 0]], b[1:], np.int32([[1, 2, 3], [4, -3, -1]])]
    on_vectors(run, body, [a, b, np.int64(1)], expected, c="index")


def test_masks_and_steps(run):
    body = """
        %r0 = vector.create_mask %a : !r0
        %r1 = vector.constant_mask [1, 2] : !r1
        %r2 = vector.step : !r2
    """
    expected = [np.arange(4) < 3, np.array([[1, 1, 0], [0, 0, 0]], bool), np.arange(3)]
    on_vectors(run, body, [np.int64(3)], expected, a="index", r2="vector<3xindex>")


def test_transfers_stop_at_the_edge(run):
    body = """
        %c0 = arith.constant 0 : index
        %pad = arith.constant -1 : i32
        %r0 = vector.transfer_read %a[%b, %b], %pad : !a, !r0
        %r1 = vector.transfer_write %r0, %a[%c0, %b] : !r0, !a
    """
    expected = [np.int32([5, 6, -1]), np.int32([[1, 5, 6], [4, 5, 6]])]
    check(run, body, [counting(2, 3), np.int64(1)], expected, b="index", r0="vector<3xi32>")


def test_a_reduction_may_take_any_order(filecheck):
    body = "// CHECK: core.reduce\n%r0 = vector.reduction <add>, %a : !a into f32"
    filecheck(function(body, [whole(4)], [np.float32(0)], a="vector<4xf32>"), ["lower-to-core"])


def test_a_position_outside_is_refused(refusal):
    body = "%r = vector.extract %a[4] : f32 from vector<4xf32>"
    assert "outside the vector" in complaint(refusal, "%a: vector<4xf32>", body)
