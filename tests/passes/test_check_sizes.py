import numpy as np

from compiler_bridge import Limits, Target, compile_mlir

MIB = 2**20


def matmul(m, k, n):
    return f"""!a = tensor<{m}x{k}xf32>
    !b = tensor<{k}x{n}xf32>
    func.func @main(%a: !a, %b: !b) -> tensor<{m}x{n}xf32> {{
      %product = stablehlo.dot %a, %b : (!a, !b) -> tensor<{m}x{n}xf32>
      return %product : tensor<{m}x{n}xf32>
    }}"""


def distances(points, centres=256, depth=32, summed="2"):
    result = f"tensor<{points}x{centres}xf32>" if summed == "2" else "tensor<f32>"
    return f"""!all = tensor<{points}x{centres}x{depth}xf32>
    !x = tensor<{points}x{depth}xf32>
    !c = tensor<{centres}x{depth}xf32>
    func.func @main(%x: !x, %c: !c) -> {result} {{
      %zero = stablehlo.constant dense<0.0> : tensor<f32>
      %xs = stablehlo.broadcast_in_dim %x, dims = [0, 2] : (!x) -> !all
      %cs = stablehlo.broadcast_in_dim %c, dims = [1, 2] : (!c) -> !all
      %gap = stablehlo.subtract %xs, %cs : !all
      %square = stablehlo.multiply %gap, %gap : !all
      %r = stablehlo.reduce(%square init: %zero) applies stablehlo.add
        across dimensions = [{summed}] : (!all, tensor<f32>) -> {result}
      return %r : {result}
    }}"""


def largest_buffer(program):
    return max(buffer["bytes"] for buffer in program.buffers)


def test_the_parts_of_a_split_sum_fit_in_a_binding():
    program = compile_mlir(matmul(5120, 5120, 5120))
    assert largest_buffer(program) == 100 * MIB and not program.diagnostics


def test_a_tensor_over_the_targets_limit_is_named(refusal):
    source = matmul(8192, 16, 8192)
    [error] = refusal(source, target=Target(limits={"maxStorageBufferBindingSize": 200 * MIB}))
    assert error.line == 4
    assert "%product" in error.message and "256.0 MiB" in error.message and "batch" in error.message
    roomy = Target(limits={"maxStorageBufferBindingSize": 256 * MIB})
    assert not compile_mlir(source, target=roomy).diagnostics


def test_with_no_limit_given_a_large_tensor_is_warned_of():
    [warning] = compile_mlir(matmul(8192, 16, 8192)).diagnostics
    assert warning.line == 4 and "%product" in warning.message and "128 MiB" in warning.message


def test_what_is_fused_away_is_not_counted_as_stored(run, refusal):
    assert largest_buffer(compile_mlir(distances(200_000))) == 200_000 * 256 * 4
    x, c = np.ones((9, 32), np.float32), np.zeros((5, 32), np.float32)
    limits = Limits(max_tensor_elements=9 * 32)
    assert run(distances(9, 5), x, c, limits=limits)[0].tolist() == [[32] * 5] * 9
    [error] = refusal(distances(9, 5), limits=limits, opt_level=0)
    assert "%gap" in error.message and "max_tensor_elements" in error.message


def test_work_has_a_limit_of_its_own(refusal):
    assert compile_mlir(matmul(10, 10, 10), limits=Limits(max_work=1000))
    [error] = refusal(matmul(10, 11, 10), limits=Limits(max_work=1000))
    assert error.line == 4 and "max_work" in error.message


def test_a_sum_that_32_bits_cannot_count_is_refused(refusal):
    [error] = refusal(distances(400_000, summed="0, 1, 2"))
    assert "2^31" in error.message
