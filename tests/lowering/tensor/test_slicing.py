import numpy as np
import pytest

from tests.lowering.snippets import check, complaint, counting, function


def test_slices_with_strides_and_dropped_axes(run):
    a = counting(3, 4, 7)
    body = """
        %r0 = tensor.extract_slice %a[1, 0, 1] [1, 1, 3] [1, 1, 2] : !a to !r0
        %r1 = tensor.extract_slice %a[0, %b, 0] [3, 1, %b] [1, 1, 3] : !a to !r1
        %r2 = tensor.extract_slice %a[2, 3, 6] [1, 1, 4] [1, 1, -2] : !a to !r2
    """
    expected = [a[1, :1, 1::2], a[:, 2, :6:3], a[2, 3, ::-2]]
    check(run, body, [a, np.int64(2)], expected, b="index", r1="tensor<3x?xi32>")


def test_offsets_that_come_from_data(run):
    a, b = counting(5, 6), -counting(3)
    body = """
        %i = tensor.extract %c[] : !c
        %r0 = tensor.insert_slice %b into %a[%i, 1] [1, 3] [1, 2] : !b into !a
        %r1 = tensor.extract_slice %a[%i, %i] [2, 2] [1, 1] : !a to !r1
        %r2 = tensor.extract %a[%i, %i] : !a
        %c0 = arith.constant 0 : index
        %r3 = tensor.insert %r2 into %b[%c0] : !b
    """
    updated = a.copy()
    updated[3, 1::2] = b
    expected = [updated, a[3:5, 3:5], a[3, 3], np.int32([a[3, 3], -2, -3])]
    check(run, body, [a, b, np.array(3)], expected, c="tensor<index>")


@pytest.mark.parametrize("keeps_axes", [False, True])
def test_gather_and_scatter(run, keeps_axes):
    a, b = counting(3, 4, 5), np.int32([[2, 1], [0, 4]])
    body = """
        %r0 = tensor.gather %a[%b] gather_dims([0, 2]) : (!a, !b) -> !r0
        %doubled = arith.addi %r0, %r0 : !r0
        %r1 = tensor.scatter %doubled into %a[%b] scatter_dims([0, 2]) unique : (!r0, !a, !b) -> !a
    """
    gathered, scattered = a[b[:, 0], :, b[:, 1]], a.copy()
    scattered[b[:, 0], :, b[:, 1]] *= 2
    check(run, body, [a, b], [gathered.reshape(2, 1, 4, 1) if keeps_axes else gathered, scattered])


def test_a_slice_that_is_too_long_fails_the_call(run):
    body = "%r0 = tensor.extract_slice %a[1] [3] [1] : !a to !r0"
    with pytest.raises(Exception, match="the slice runs out of dimension 0"):
        check(run, body, [counting(3)], [counting(3)], a="tensor<?xi32>")


def test_a_slice_is_read_in_place(filecheck):
    body = """
        // CHECK: core.generic
        // CHECK-NEXT: core.load{{.*}}* 2 + 1
        // CHECK-NEXT: arith.muli
        %odd = tensor.extract_slice %a[1] [3] [2] : !a to !r0
        %r0 = arith.muli %odd, %odd : !r0
    """
    filecheck(function(body, [counting(6)], [counting(3)]), ["lower-to-core"])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%r = tensor.extract_slice %a[2] [2] [2] : tensor<4xf32> to tensor<2xf32>", "runs out"),
        ("%r = tensor.extract_slice %a[0] [2] [1] : tensor<4xf32> to tensor<3xf32>", "do not give"),
        ("%i = arith.constant 4 : index\n%r = tensor.extract %a[%i] : tensor<4xf32>", "outside"),
    ],
)
def test_slice_errors(refusal, body, message):
    assert message in complaint(refusal, "%a: tensor<4xf32>", body)
