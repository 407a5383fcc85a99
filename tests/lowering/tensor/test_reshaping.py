import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.lowering.snippets import assert_same, check, complaint, counting, function

REGROUP = """
    %c0 = arith.constant 0 : index
    %n = tensor.dim %a, %c0 : !a
    %r0 = tensor.collapse_shape %a [[0, 1], [2]] : !a into !r0
    %r1 = tensor.expand_shape %a [[0, 1], [2], [3, 4]] output_shape [1, %n, 2, 3, 2] : !a into !r1
    %rows = arith.index_cast %n : index to i64
    %twelve = arith.constant 12 : i64
    %shape = tensor.from_elements %twelve, %rows : tensor<2xi64>
    %r2 = tensor.reshape %a(%shape) : (!a, tensor<2xi64>) -> !r2
"""
TYPES = {
    "a": "tensor<?x2x6xi32>",
    "r0": "tensor<?x6xi32>",
    "r1": "tensor<1x?x2x3x2xi32>",
    "r2": "tensor<12x?xi32>",
}


def test_one_program_reshapes_every_size():
    module = load(compile_mlir(function(REGROUP, [counting(1)], [counting(1)] * 3, **TYPES)))
    for n in (1, 5, 0):
        a = counting(n, 2, 6)
        assert_same(module(a), [a.reshape(2 * n, 6), a.reshape(1, n, 2, 3, 2), a.reshape(12, n)])


def test_rank_zero_and_the_older_expand_shape(run):
    body = """
        %r0 = tensor.collapse_shape %a [] : !a into !r0
        %r1 = tensor.expand_shape %r0 [] output_shape [1] : !r0 into !r1
        %r2 = tensor.expand_shape %b [[0, 1]] : !b into !r2
    """
    a, b = counting(1, 1), counting(6)
    expected = [a.reshape(()), a[0], b.reshape(3, 2)]
    check(run, body, [a, b], expected, b="tensor<?xi32>", r2="tensor<?x2xi32>")


def test_dimensions_rank_and_bits(run):
    body = """
        %r0 = tensor.dim %a, %b : !a
        %r1 = tensor.rank %a : !a
        %cast = tensor.cast %a : !a to tensor<2x5xf32>
        %r2 = tensor.bitcast %cast : tensor<2x5xf32> to !r2
    """
    a = counting(2, 5, dtype=np.float32)
    types = {"a": "tensor<2x?xf32>", "b": "index", "r0": "index", "r1": "index"}
    check(run, body, [a, np.int64(1)], [np.int64(5), np.int64(2), a.view(np.int32)], **types)


def test_reshapes_that_cancel_leave_no_arithmetic(filecheck):
    body = """
        // CHECK-NOT: floordiv
        // CHECK: arith.muli
        %flat = tensor.collapse_shape %a [[0, 1]] : !a into tensor<6xi32>
        %back = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] : tensor<6xi32> into !a
        %r0 = arith.muli %back, %a : !a
    """
    filecheck(function(body, [counting(2, 3)], [counting(2, 3)]), ["lower-to-core"])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%r = tensor.cast %a : tensor<2x3xf32> to tensor<3x?xf32>", "it is tensor<2x3xf32>"),
        ("%r = tensor.collapse_shape %a [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>", "order"),
        ("%c = arith.constant 2 : index\n%r = tensor.dim %a, %c : tensor<2x3xf32>", "no such dim"),
        (
            "%s = arith.constant dense<7> : tensor<1xi32>\n"
            "%r = tensor.reshape %a(%s) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<?xf32>",
            "do not fill",
        ),
    ],
)
def test_shape_errors(refusal, body, message):
    assert message in complaint(refusal, "%a: tensor<2x3xf32>", body)
