"""The `affine`, `index` and `shape` dialects."""

import numpy as np
import pytest

from tests.lowering.snippets import check, counting, lines


def check_indices(run, body, inputs, expected):
    names = [*"abc"[: len(inputs)], *(f"r{k}" for k in range(len(expected)))]
    arrays = ([np.int64(n) for n in numbers] for numbers in (inputs, expected))
    check(run, body, *arrays, **dict.fromkeys(names, "index"))


@pytest.mark.parametrize(("a", "b"), [(-7, 3), (2**35 + 1, 5)])
def test_affine_maps(run, a, b):
    body = """
        %r0 = affine.apply affine_map<(d0)[s0] -> (d0 * 3 - s0 + 1)>(%a)[%b]
        %r1 = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%a)
        %r2 = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%a)
        %r3 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%a)[%b]
        %r4 = affine.min affine_map<(d0, d1) -> (d0, d1, 4)>(%a, %b)
        %r5 = affine.max affine_map<(d0, d1) -> (d0, d1, 4)>(%a, %b)
    """
    expected = [3 * a - b + 1, a // 4, -(-a // 4), a % b, min(a, b, 4), max(a, b, 4)]
    check_indices(run, body, [a, b], expected)


def test_linearizing_undoes_delinearizing(run):
    body = """
        %r0, %r1, %r2 = affine.delinearize_index %a into (%b, 4) : index, index, index
        %r3 = affine.linearize_index [%r0, %r1, %r2] by (9, %b, 4) : index
    """
    check_indices(run, body, [59, 3], [4, 2, 3, 59])


def test_index_ops(run):
    a, b, unsigned = -23, 5, 2**64 - 23
    cases = {"add": a + b, "sub": a - b, "mul": a * b, "and": a & b, "or": a | b, "xor": a ^ b}
    cases |= {"divs": -4, "ceildivs": -4, "floordivs": -5, "rems": -3, "maxs": b, "mins": a}
    cases |= {"divu": unsigned // b, "ceildivu": unsigned // b + 1, "remu": unsigned % b}
    cases |= {"maxu": a, "minu": b, "shl": a << b, "shrs": a >> b, "shru": unsigned >> b}
    check_indices(run, lines("index.{} %a, %b", cases), [a, b], list(cases.values()))


def test_index_casts_and_comparisons(run):
    body = """
        %r0 = index.casts %a : i8 to index
        %r1 = index.castu %a : i8 to index
        %zero = index.constant 0
        %r2 = index.cmp slt(%r0, %zero)
    """
    check(run, body, [np.int8(-2)], [np.int64(-2), np.int64(254), np.True_], r0="index", r1="index")


def test_shapes_of_unknown_sizes(run):
    body = """
        %x = shape.shape_of %a : !a -> tensor<2xindex>
        %y = shape.shape_of %b : !b -> tensor<1xindex>
        %witness = shape.cstr_broadcastable %x, %y : tensor<2xindex>, tensor<1xindex>
        %r0 = shape.assuming %witness -> (!r0) {
          %both = shape.broadcast %x, %y : tensor<2xindex>, tensor<1xindex> -> !r0
          shape.assuming_yield %both : !r0
        }
        %r1 = shape.num_elements %r0 : !r0 -> index
    """
    types = {"a": "tensor<?x1xi32>", "b": "tensor<?xi32>", "r0": "tensor<2xindex>", "r1": "index"}
    check(run, body, [counting(3, 1), counting(5)], [np.array([3, 5]), np.int64(15)], **types)


def test_a_map_of_constants_is_folded(filecheck):
    source = """
    // CHECK-NOT: arith.floordivsi
    // CHECK: arith.constant{{.*}}-3
    func.func @main() -> index {
      %a = arith.constant -9 : index
      %0 = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%a)
      return %0 : index
    }
    """
    filecheck(source, ["lower-to-core"])
