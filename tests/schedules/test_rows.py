import numpy as np
import pytest
from scipy.special import softmax

from benchmarks import stablehlo as ops
from compiler_bridge import Target, compile_mlir
from compiler_bridge.runtime import load
from tests.kernels import arrays, assert_close, kinds, module


@pytest.mark.parametrize(
    "shape", [(1, 10), (7, 3), (33, 100), (5, 1024), (3, 1031), (2, 12004), (70000, 12)], ids=str
)
def test_a_softmax_is_one_kernel_at_any_row_length(execute, shape):
    source, [x] = module(ops.softmax, shape), arrays(shape)
    assert len(kinds(source)) == 1
    assert_close(execute(source, x)[0], softmax(x, 1))


def test_a_short_row_is_read_once():
    [kernel] = compile_mlir(module(ops.softmax, (4096, 1024))).kernels
    threads = kernel["schedule"]["threads_per_row"]
    assert kernel["wgsl"].count("in0_arg0[") == 1024 // 4 // threads


@pytest.mark.parametrize("shape", [(37, 5), (100, 70), (600, 512), (9, 40000)], ids=str)
def test_columns_are_reduced_side_by_side(execute, shape):
    def centred(f, x):
        return f.map("subtract", x, f.broadcast(f.reduce("maximum", x, 0), [1], x.shape))

    source, [x] = module(centred, shape), arrays(shape)
    assert kinds(source) == ["columns"]
    assert_close(execute(source, x)[0], x - x.max(0))


def test_one_program_serves_every_size():
    source = module(lambda f, x: f.reduce("add", x, 1), ("?", "?"))
    loaded = load(compile_mlir(source))
    for shape in [(1, 1), (3, 127), (2, 4099), (300, 5), (4, 0), (0, 4)]:
        [x] = arrays(shape)
        assert_close(loaded(x)[0], x.sum(1))


def test_subgroups_join_a_row_where_the_target_has_them(execute):
    source, [x] = module(ops.softmax, (3, 2048)), arrays((3, 2048))
    target = Target(("subgroups",))
    assert compile_mlir(source, target=target).features == ["subgroups"]
    assert_close(execute(source, x, target=target)[0], softmax(x, 1))


@pytest.mark.parametrize(("shape", "axis"), [((3, 1000), 1), ((2, 70001), 1), ((999, 6), 0)])
def test_a_combiner_that_does_not_commute_keeps_its_order(run, shape, axis):
    type, result = f"tensor<{shape[0]}x{shape[1]}xi32>", f"tensor<{shape[1 - axis]}xi32>"
    source = f"""func.func @last_nonzero(%x: {type}) -> {result} {{
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %r = stablehlo.reduce(%x init: %zero) across dimensions = [{axis}]
          : ({type}, tensor<i32>) -> {result}
        reducer(%a: tensor<i32>, %b: tensor<i32>) {{
          %empty = stablehlo.compare EQ, %b, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
          %last = stablehlo.select %empty, %a, %b : tensor<i1>, tensor<i32>
          stablehlo.return %last : tensor<i32>
        }}
      return %r : {result}
    }}"""
    order = np.arange(1, shape[0] * shape[1] + 1, dtype=np.int32).reshape(shape)
    x = np.where(arrays(shape)[0] > 1.5, order, 0).astype(np.int32)
    np.testing.assert_array_equal(run(source, x)[0], x.max(axis))


def test_conditions_are_joined_as_integers(execute):
    source = """func.func @any(%x: tensor<400x400xi1>) -> tensor<400xi1> {
      %no = stablehlo.constant dense<false> : tensor<i1>
      %r = stablehlo.reduce(%x init: %no) applies stablehlo.or across dimensions = [1]
          : (tensor<400x400xi1>, tensor<i1>) -> tensor<400xi1>
      return %r : tensor<400xi1>
    }"""
    x = np.diag(np.arange(400) % 7 != 0)
    np.testing.assert_array_equal(execute(source, x)[0], x.any(1))


@pytest.mark.parametrize("shape", [(188, 24), (40, 1024), (3, 30)], ids=str)
def test_a_function_that_loops_is_not_unrolled(execute, shape):
    """A driver inlines each call, and may take minutes over many loops in a row."""

    def normalised(f, x, scale, bias):
        return ops.layernorm(f, f.map("remainder", x, 7.0), scale, bias)

    source = module(normalised, shape, shape[1:], shape[1:])
    assert max(kernel["wgsl"].count("fmod(") for kernel in compile_mlir(source).kernels) <= 17
    x, scale, bias = arrays(shape, shape[1:], shape[1:])
    rest = np.fmod(100 * x, 7)
    expected = (rest - rest.mean(1, keepdims=True)) / np.sqrt(rest.var(1, keepdims=True) + 1e-5)
    assert_close(execute(source, 100 * x, scale, bias)[0], expected * scale + bias)
