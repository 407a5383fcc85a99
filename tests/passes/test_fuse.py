import numpy as np
import pytest
from scipy.special import softmax

from benchmarks import stablehlo as ops
from compiler_bridge import Target, compile_mlir
from tests.kernels import arrays, assert_close, kinds, module, reshape


def test_views_and_elementwise_ops_become_one_body(filecheck):
    source = """
    // CHECK:      core.generic (i0 < 3, i1 < 2) -> tensor<3x2xf32> {
    // CHECK-NEXT:   [[X:%.*]] = core.load %x[i1, i0] : f32
    // CHECK-NEXT:   [[E:%.*]] = math.exp [[X]] : f32
    // CHECK-NEXT:   [[N:%.*]] = arith.negf [[E]] : f32
    // CHECK-NEXT:   core.yield [[N]]
    // CHECK-NOT:  core.generic
    func.func @main(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
      %e = stablehlo.exponential %x : tensor<2x3xf32>
      %t = stablehlo.transpose %e, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
      %n = stablehlo.negate %t : tensor<3x2xf32>
      return %n : tensor<3x2xf32>
    }"""
    filecheck(source, ["fuse"])


def test_a_layer_norm_is_one_kernel(run):
    shapes = (9, 96), (96,), (96,)
    source, (x, scale, bias) = module(ops.layernorm, *shapes), arrays(*shapes)
    assert kinds(source) == ["rows"]
    normal = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
    assert_close(run(source, x, scale, bias)[0], normal * scale + bias)


def test_rows_are_found_through_a_reshape(run):
    def grouped(f, x):
        return f.map("add", x, reshape(f, ops.softmax(f, reshape(f, x, (6, 40))), x.shape))

    source, [x] = module(grouped, (2, 12, 10)), arrays((2, 12, 10))
    assert kinds(source) == ["rows"]
    assert_close(run(source, x)[0], x + softmax(x.reshape(6, 40), 1).reshape(x.shape))


def test_attention_over_a_few_keys_is_three_kernels():
    source = module(ops.attention, *[(12, 48, 64)] * 3)
    assert kinds(source) == ["contraction", "rows", "contraction"]


def test_a_factor_is_not_computed_again_for_each_column():
    source = module(lambda f, a, b: ops.matmul(f, f.map("tanh", a), b), (64, 32), (32, 64))
    assert kinds(source) == ["parallel", "contraction"]


def test_a_result_that_is_also_used_is_stored_on_the_way(run):
    def both(f, x, y):
        total = f.map("add", x, y)
        return [total, f.map("multiply", total, y)]

    source, (x, y) = module(both, (5,), (5,)), arrays((5,), (5,))
    assert len(kinds(source)) == 1
    np.testing.assert_array_equal(run(source, x, y), [x + y, (x + y) * y])


@pytest.mark.parametrize(("limit", "dispatches"), [(8, 2), (16, 1)])
def test_fusion_stops_at_the_binding_limit(limit, dispatches):
    def total(f, first, *others):
        for other in others:
            first = f.map("add", first, other)
        return first

    target = Target(limits={"maxStorageBuffersPerShaderStage": limit})
    program = compile_mlir(module(total, *[(4,)] * 12), target=target)
    assert len(program.commands) == dispatches
    assert all(len(kernel["bindings"]) <= limit for kernel in program.kernels)


def test_a_long_chain_is_cut_into_kernels(run):
    def chain(f, x):
        for _ in range(1000):
            x = f.map("add", x, 1)
        return x

    assert run(module(chain, (2,)), np.float32([0, 5]))[0].tolist() == [1000, 1005]


def test_a_chain_of_shuffles_keeps_its_indices_small(run):
    def shuffle(f, x):
        for _ in range(60):
            x = reshape(f, ops.transpose(f, x), (6, 35))
        return x

    [x] = [expected] = arrays((6, 35))
    for _ in range(60):
        expected = expected.T.reshape(6, 35)
    np.testing.assert_array_equal(run(module(shuffle, (6, 35)), x)[0], expected)


def test_scaled_queries_and_keys_need_no_kernels_of_their_own(run):
    def scores(f, q, k):
        return ops.matmul(f, f.map("multiply", q, 0.5), f.map("multiply", k, 0.25), (False, True))

    shapes = (67, 32), (45, 32)
    source, (q, k) = module(scores, *shapes), arrays(*shapes)
    assert kinds(source) == ["contraction"]
    assert_close(run(source, q, k)[0], q @ k.T / 8)


def test_tensors_made_of_indices_do_not_use_up_the_bindings(run):
    def weighted(f, x):
        iota = f.op("stablehlo.iota dim = 0", [], x.shape)
        factors = [f.map("add", iota, k) for k in range(12)]
        total = x
        for factor in factors:
            total = f.map("add", total, f.map("multiply", x, factor))
        return total

    source, [x] = module(weighted, (5,)), arrays((5,))
    program = compile_mlir(source)
    assert (len(program.setup), len(program.commands)) == (0, 1)
    assert_close(run(source, x)[0], x * (67 + 12 * np.arange(5)))
