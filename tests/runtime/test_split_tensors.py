"""The limit is lowered here, so that small tensors are split."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from compiler_bridge import compile_mlir, target

LIMIT = 4096
TABLE = np.arange(300 * 8, dtype=np.float32).reshape(300, 8) % 97

TIED = """func.func @main(%table: tensor<300x8xf32>, %ids: tensor<3x1xi32>) -> tensor<3x300xf32> {
  %rows = "stablehlo.gather"(%table, %ids) <{dimension_numbers = #stablehlo.gather<
      offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
      slice_sizes = array<i64: 1, 8>}> : (tensor<300x8xf32>, tensor<3x1xi32>) -> tensor<3x8xf32>
  %logits = stablehlo.dot_general %rows, %table, contracting_dims = [1] x [1]
    : (tensor<3x8xf32>, tensor<300x8xf32>) -> tensor<3x300xf32>
  return %logits : tensor<3x300xf32>
}"""
UPDATE = """func.func @main(%table: tensor<300x8xf32>, %rows: tensor<2x8xf32>, %at: tensor<i32>)
    -> (tensor<300x8xf32>, tensor<8x8xf32>, tensor<300x8xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %new = stablehlo.dynamic_update_slice %table, %rows, %at, %zero
    : (tensor<300x8xf32>, tensor<2x8xf32>, tensor<i32>, tensor<i32>) -> tensor<300x8xf32>
  %gram = stablehlo.dot_general %new, %new, contracting_dims = [0] x [0]
    : (tensor<300x8xf32>, tensor<300x8xf32>) -> tensor<8x8xf32>
  %flipped = stablehlo.reverse %new, dims = [0] : tensor<300x8xf32>
  return %new, %gram, %flipped : tensor<300x8xf32>, tensor<8x8xf32>, tensor<300x8xf32>
}"""


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setitem(target.DEFAULT_LIMITS, target.BINDING_SIZE, LIMIT)

    def compile_within_the_limit(source, **options):
        program = compile_mlir(source, **options)
        assert not program.diagnostics
        assert max(buffer["bytes"] for buffer in program.buffers) <= LIMIT
        return program

    return compile_within_the_limit


@pytest.mark.parametrize("role", ["argument", "parameter", "constant"])
def test_an_embedding_is_gathered_from_and_multiplied_by(load, compiled, role):
    ids, arguments, weights = np.int32([[0], [128], [299]]), [], None
    if role == "constant":
        constant = f'%table = arith.constant dense<"0x{TABLE.tobytes().hex()}"> : tensor<300x8xf32>'
        source = TIED.replace("%table: tensor<300x8xf32>, ", "").replace(
            "{\n", f"{{{constant}\n", 1
        )
        program = compiled(source)
        assert program.version == 1
    elif role == "parameter":
        program, weights = compiled(TIED, parameters=["table"]), {"table": TABLE}
    else:
        program, arguments = compiled(TIED, program_version=2), [TABLE]
    [logits] = load(program, weights=weights)(*arguments, ids)
    assert_array_equal(logits, TABLE[ids[:, 0]] @ TABLE.T)


@pytest.mark.parametrize("opt_level", [0, 1])
def test_a_split_tensor_is_updated_across_a_cut_and_returned(engine, compiled, opt_level):
    module = engine.load(compiled(UPDATE, donate=["table"], opt_level=opt_level))
    wanted, table = TABLE.copy(), engine.to_device(TABLE)
    for at in (127, 298, 0):
        wanted[at : at + 2] = rows = np.full((2, 8), at % 5, np.float32)
        table, gram, flipped = module.call(table, rows, np.int32(at))
        assert_array_equal(table.numpy(), wanted)
        assert_array_equal(gram.numpy(), wanted.T @ wanted)
        assert_array_equal(flipped.numpy(), wanted[::-1])
