import numpy as np
import pytest

from compiler_bridge import compile_mlir

X = np.float32([[1, 5, 3, 5], [0, -1, -2, 4]])
TOP_TWO = [np.float32([[5, 5], [4, 0]]), np.int32([[1, 3], [3, 0]])]


def test_a_sharding_call_changes_nothing(gives):
    body = '%r = stablehlo.custom_call @Sharding(%a) {mhlo.sharding = "{replicated}"} : ($a) -> $a'
    gives(body, [X], [X])


@pytest.mark.parametrize("platform", ["cpu", "cu", "hip"])
def test_the_gamma_functions_of_each_platform(gives, platform):
    body = f"""%r = stablehlo.custom_call @{platform}_lgamma_ffi(%a) : ($a) -> $a
               %s = stablehlo.custom_call @{platform}_digamma_ffi(%a) : ($a) -> $a"""
    lgamma = np.float32([np.inf, np.inf, 0, np.log(6), np.inf])
    digamma = np.float32([-np.inf, np.inf, -np.euler_gamma, 11 / 6 - np.euler_gamma, np.nan])
    gives(body, [np.float32([0, -0.0, 1, 4, -2])], [lgamma, digamma], 1e-6)


def test_an_allocated_buffer_holds_zeros(gives):
    body = """%empty = stablehlo.custom_call @AllocateBuffer() : () -> $a
              %r = stablehlo.add %a, %empty : $a"""
    gives(body, [X], [X])


def test_top_k_as_a_custom_call(gives):
    body = """%r, %s = stablehlo.custom_call @mhlo.topk(%a) {mhlo.attributes = {k = 2 : i64}}
                : ($a) -> ($r, $s)"""
    gives(body, [X], TOP_TWO)


def test_approximate_top_k_is_exact(gives):
    body = """
      %places = stablehlo.iota dim = 1 : tensor<2x4xi32>
      %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
      %none = stablehlo.constant dense<-1> : tensor<i32>
      %r, %s = stablehlo.custom_call @ApproxTopK(%a, %places, %least, %none) {
        called_computations = [@above], mhlo.backend_config = {reduction_dim = 1, top_k = 2}
      } : ($a, tensor<2x4xi32>, tensor<f32>, tensor<i32>) -> ($r, $s)"""
    above = """
      func.func private @above(%x: tensor<f32>, %y: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>)
          -> tensor<i1> {
        %0 = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %0 : tensor<i1>
      }"""
    gives(body, [X], TOP_TWO, after=above)


def test_a_known_composite_is_computed_directly_and_any_other_by_its_decomposition(gives):
    body = """%r = stablehlo.composite "chlo.square" %a {decomposition = @negated} : ($a) -> $a
              %s = stablehlo.composite "my.square" %a {decomposition = @negated} : ($a) -> $a"""
    negated = """func.func private @negated(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
                   %0 = stablehlo.negate %x : tensor<2x4xf32>
                   return %0 : tensor<2x4xf32>
                 }"""
    gives(body, [X], [X * X, -X], after=negated)


def test_a_debug_print_is_dropped_with_a_warning():
    program = compile_mlir("""func.func @main(%x: tensor<f32>) -> tensor<f32> {
      stablehlo.custom_call @xla_ffi_python_cpu_callback(%x) : (tensor<f32>) -> ()
      return %x : tensor<f32>
    }""")
    (warning,) = program.diagnostics
    assert (warning.severity, warning.line) == ("warning", 2)
    assert "jax.debug.print" in warning.message


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("lapack_spotrf_ffi", 'platforms=["tpu"]'),
        ("cusolver_getrf_ffi", "factorize beforehand"),
        ("xla_ffi_python_cpu_callback", "replace the pure_callback"),
        ("my_kernel", "@my_kernel is code outside this module"),
    ],
)
def test_other_custom_calls_say_what_to_do(refuses, target, advice):
    refuses(f"%r = stablehlo.custom_call @{target}(%a) : ($a) -> $a", "2x2xf32", "2x2xf32", advice)
