import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load

RANDOM = np.random.default_rng(0)
COMBINERS = {"add": np.add, "subtract": np.subtract, "maximum": np.maximum, None: lambda _, x: x}


def scatter_rows(count, op, dtype="i32", width=3, unique="false"):
    """Windows of `width` elements land in a 9 x 3 table."""
    table, rows, one = (
        f"tensor<{extents}{dtype}>" for extents in ("9x3x", f"{count}x{width}x", "")
    )
    indices = f"tensor<{count}x1xi32>"
    return f"""
    func.func @main(%table: {table}, %indices: {indices}, %rows: {rows}) -> {table} {{
      %0 = "stablehlo.scatter"(%table, %indices, %rows) ({{
      ^bb0(%old: {one}, %new: {one}):
        {f"%joined = stablehlo.{op} %old, %new : {one}" if op else ""}
        stablehlo.return {"%joined" if op else "%new"} : {one}
      }}) {{unique_indices = {unique}, scatter_dimension_numbers = #stablehlo.scatter<
          update_window_dims = [1], inserted_window_dims = [0],
          scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}
          : ({table}, {indices}, {rows}) -> {table}
      return %0 : {table}
    }}"""


def assert_like_a_loop(module, count, op, dtype=np.int32, width=3):
    table, rows = (RANDOM.integers(-99, 99, s).astype(dtype) for s in ((9, 3), (count, width)))
    indices = RANDOM.integers(-2, 11, (count, 1), np.int32)
    wanted = table.copy()
    for (index,), row in zip(indices, rows, strict=True):
        if 0 <= index < 9:
            wanted[index, :width] = COMBINERS[op](wanted[index, :width], row)
    np.testing.assert_array_equal(module(table, indices, rows)[0], wanted, strict=True)


def test_only_many_repeatable_indices_are_sorted(filecheck):
    direct = "\n// CHECK-NOT: core.repeat\n// CHECK: core.scatter"
    filecheck(scatter_rows(100, "add") + direct, ["lower-to-core"])
    filecheck(scatter_rows(5000, "add", unique="true") + direct, ["lower-to-core"])
    sorting = "\n// CHECK: core.repeat\n// CHECK: core.scatter"
    filecheck(scatter_rows(5000, "add") + sorting, ["lower-to-core"], opt_level=0)


@pytest.mark.parametrize("count", [1, 40, 900])
@pytest.mark.parametrize("op", ["add", "subtract", None])
def test_repeated_and_stray_indices(count, op):
    assert_like_a_loop(load(compile_mlir(scatter_rows(count, op))), count, op)


@pytest.mark.parametrize(("dtype", "name"), [(np.int8, "i8"), (np.float32, "f32")])
def test_other_dtypes_in_part_of_a_row(dtype, name):
    module = load(compile_mlir(scatter_rows(300, "add", name, width=2)))
    assert_like_a_loop(module, 300, "add", dtype, width=2)


@pytest.mark.parametrize("op", ["maximum", "subtract"])
def test_one_program_takes_any_number_of_updates(op):
    module = load(compile_mlir(scatter_rows("?", op)))
    for count in (0, 1, 33, 2000):
        assert_like_a_loop(module, count, op)


def test_a_group_longer_than_one_thread_may_loop(run):
    count, table = 70_000, np.zeros((9, 3), np.int32)
    ones = np.ones((count, 1), np.int32)
    [result] = run(scatter_rows(count, "subtract", width=1), table, ones, ones)
    table[1, 0] = -count
    np.testing.assert_array_equal(result, table)
