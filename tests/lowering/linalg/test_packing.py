import numpy as np
import pytest

from tests.lowering.snippets import check, complaint, counting, function

ROUND_TRIP = """
    %pad = arith.constant -1 : i32
    %r0 = linalg.pack %a padding_value(%pad : i32) outer_dims_perm = [2, 0, 1]
      inner_dims_pos = [2, 0] inner_tiles = [TILE, 2] into %b : !a -> !b
    %r1 = linalg.unpack %r0 outer_dims_perm = [2, 0, 1]
      inner_dims_pos = [2, 0] inner_tiles = [TILE, 2] into %a : !b -> !a
"""
PLAIN = counting(5, 4, 7)
PADDED = np.pad(PLAIN, [(0, 1), (0, 0), (0, 2)], constant_values=-1)
PACKED = PADDED.reshape(3, 2, 4, 3, 3).transpose(3, 0, 2, 4, 1)


@pytest.mark.parametrize("tile", ["3", "%c"])
def test_unpacking_undoes_packing(run, tile):
    packed = "tensor<3x3x4x3x2xi32>" if tile == "3" else "tensor<?x3x4x?x2xi32>"
    inputs = [PLAIN, np.zeros_like(PACKED), np.int64(3)]
    body = ROUND_TRIP.replace("TILE", tile)
    check(run, body, inputs, [PACKED, PLAIN], b=packed, r0=packed, c="index")


def test_whole_tiles_need_no_select(filecheck):
    body = """
        // CHECK: core.load
        // CHECK-NOT: arith.select
        %r0 = linalg.pack %a padding_value(%c : i32) inner_dims_pos = [0, 1] inner_tiles = [2, 2]
          into %b : !a -> !b
    """
    inputs = [counting(4, 4), counting(2, 2, 2, 2), np.int32(0)]
    filecheck(function(body, inputs, inputs[1:2]), ["lower-to-core"])


@pytest.mark.parametrize(("length", "message"), [(5, "needs a padding_value"), (7, "do not cover")])
def test_tiles_must_fit(refusal, length, message):
    plain, packed = f"tensor<{length}xf32>", "tensor<2x3xf32>"
    body = (
        f"%r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [3] into %b : {plain} -> {packed}"
    )
    assert message in complaint(refusal, f"%a: {plain}, %b: {packed}", body)
