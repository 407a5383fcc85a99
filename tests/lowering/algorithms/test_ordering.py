import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load

RANDOM = np.random.default_rng(0)


def sort_by_key(extents, axis=0, dtype="i32", direction="LT"):
    keys, payload = f"tensor<{extents}x{dtype}>", f"tensor<{extents}xi32>"
    key = f"tensor<{dtype}>"
    return f"""
    func.func @main(%keys: {keys}, %payload: {payload}) -> ({keys}, {payload}) {{
      %0:2 = "stablehlo.sort"(%keys, %payload) ({{
      ^bb0(%a: {key}, %b: {key}, %c: tensor<i32>, %d: tensor<i32>):
        %1 = stablehlo.compare {direction}, %a, %b : ({key}, {key}) -> tensor<i1>
        stablehlo.return %1 : tensor<i1>
      }}) {{dimension = {axis} : i64, is_stable = true}}
          : ({keys}, {payload}) -> ({keys}, {payload})
      return %0#0, %0#1 : {keys}, {payload}
    }}"""


def assert_stably_sorted(module, keys, axis=0):
    payload = np.indices(keys.shape, np.int32)[axis]
    in_order, moved = module(keys, payload)
    np.testing.assert_array_equal(in_order, np.sort(keys, axis))
    np.testing.assert_array_equal(moved, np.argsort(keys, axis, stable=True))


def test_merges_share_one_kernel_in_a_counted_loop(filecheck):
    checks = """
        // CHECK: core.scatter
        // CHECK: core.repeat
        // CHECK: core.generic
        // CHECK: core.while
    """
    filecheck(sort_by_key(4096) + checks, ["lower-to-core"], opt_level=0)
    short, long = (compile_mlir(sort_by_key(n), opt_level=0) for n in (4096, 2**20))
    assert len(short.kernels) == len(long.kernels)


@pytest.mark.parametrize(
    ("shape", "axis"), [((1,), 0), ((256,), 0), ((257,), 0), ((3, 7, 2), 1), ((1025, 3), 0)]
)
def test_ties_keep_their_order(shape, axis):
    module = load(compile_mlir(sort_by_key("x".join(map(str, shape)), axis)))
    assert_stably_sorted(module, RANDOM.integers(-9, 9, shape, np.int32), axis)


def test_one_program_sorts_any_length():
    module = load(compile_mlir(sort_by_key("?")))
    for length in (0, 1, 32, 33, 64, 65, 3000):
        assert_stably_sorted(module, RANDOM.integers(0, 50, length, np.int32))


def test_nans_go_last_and_lose_no_element():
    keys = RANDOM.choice(np.float32([np.nan, -np.inf, -1, 0, 2, np.inf]), 300)
    assert_stably_sorted(load(compile_mlir(sort_by_key(300, dtype="f32"))), keys)


@pytest.mark.parametrize("length", [40, 400])
def test_a_comparator_that_accepts_ties_still_permutes(run, length):
    keys = RANDOM.integers(0, 5, length, np.int32)
    payload = np.arange(length, dtype=np.int32)
    in_order, moved = run(sort_by_key(length, direction="GE"), keys, payload)
    assert in_order.tolist() == keys[moved].tolist() == sorted(keys, reverse=True)
    assert sorted(moved) == payload.tolist()


def test_top_k_prefers_the_earlier_of_equals(run):
    source = """
    func.func @main(%x: tensor<2x500xi32>) -> (tensor<2x20xi32>, tensor<2x20xi32>) {
      %0:2 = chlo.top_k(%x, k = 20) : tensor<2x500xi32> -> (tensor<2x20xi32>, tensor<2x20xi32>)
      return %0#0, %0#1 : tensor<2x20xi32>, tensor<2x20xi32>
    }"""
    x = RANDOM.integers(0, 99, (2, 500), np.int32)
    values, indices = run(source, x)
    np.testing.assert_array_equal(indices, np.argsort(-x, stable=True)[:, :20])
    np.testing.assert_array_equal(values, np.take_along_axis(x, indices, 1))
