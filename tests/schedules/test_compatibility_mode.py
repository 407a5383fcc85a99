"""An adapter in compatibility mode may allow only 128 threads in a workgroup."""

import numpy as np
import pytest
import wgpu

from benchmarks import stablehlo as ops
from compiler_bridge import Target, compile_mlir
from compiler_bridge.runtime import load
from compiler_bridge.runtime.device import target_of
from tests.kernels import arrays, assert_close, module, tensor_type
from tests.schedules.test_attention import attention, expected, shapes_of

LONG = tensor_type([5000])
SORT = f"""func.func @main(%x: {LONG}) -> {LONG} {{
  %r = "stablehlo.sort"(%x) <{{dimension = 0 : i64}}> ({{
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %less = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }}) : ({LONG}) -> {LONG}
  return %r : {LONG}
}}"""


def case(build, reference, *shapes):
    return module(build, *shapes), shapes, reference


CASES = {
    "sort": (SORT, [(5000,)], np.sort),
    "elementwise": case(lambda f, x: f.map("negate", x), np.negative, (300, 301)),
    "transpose": case(ops.transpose, np.transpose, (512, 384)),
    "softmax": case(ops.softmax, lambda x: np.exp(x) / np.exp(x).sum(1, keepdims=True), (3, 4000)),
    "matmul": case(ops.matmul, np.matmul, (130, 70), (70, 150)),
    "decoding": case(attention(), expected, *shapes_of(1, 600, 8, 8)),
}


@pytest.fixture(scope="module")
def device():
    limits = {"max-compute-invocations-per-workgroup": 128}
    return wgpu.gpu.request_adapter_sync().request_device_sync(required_limits=limits)


@pytest.mark.parametrize("name", CASES)
def test_a_kernel_keeps_to_the_device_s_threads(device, name):
    (source, shapes, reference), limits = CASES[name], target_of(device).limits
    assert limits["maxComputeInvocationsPerWorkgroup"] == 128
    program, inputs = compile_mlir(source, target=Target(limits=limits)), arrays(*shapes)
    assert_close(load(program, device=device)(*inputs)[0], reference(*inputs))
