"""ONNX Runtime's WebGPU provider, with inputs and result bound on the device.

It offers no timestamps, so this is the host's clock over many calls and one small read-back.
"""

from __future__ import annotations

import functools
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import onnxruntime
import onnxruntime_ep_webgpu as provider
from onnx import TensorProto, helper, numpy_helper, shape_inference

from benchmarks.peers import Job, Timing
from benchmarks.workloads import Array, Shape, Workload

_SAMPLE_SECONDS = 0.05
_MOST_CALLS = 300
_WINDOW: dict[str, Any] = {"kernel_shape": [3, 3], "pads": [1, 1, 1, 1]}


def _node(op: str, inputs: str, output: str = "y", **attributes: Any) -> Any:
    """Tensors have one-letter names: the arguments a, b and c, and the result y."""
    return helper.make_node(op, list(inputs), [output], **attributes)


def _matmul(shapes: list[Shape], transposed: Sequence[bool] = (False, False)) -> list[Any]:
    if any(transposed):
        return [_node("Gemm", "ab", transA=int(transposed[0]), transB=int(transposed[1]))]
    return [_node("MatMul", "ab")]


KINDS: dict[str, Callable[..., list[Any]]] = {
    "attention": lambda shapes: [
        _node("Transpose", "b", "k", perm=[0, 2, 1]),
        _node("MatMul", "ak", "s"),
        _node("Constant", "", "f", value_float=shapes[0][-1] ** -0.5),
        _node("Mul", "sf", "t"),
        _node("Softmax", "t", "p"),
        _node("MatMul", "pc"),
    ],
    "conv": lambda shapes, stride=1: [
        _node("Conv", "ab", strides=[stride] * 2, group=shapes[0][1] // shapes[1][1], **_WINDOW)
    ],
    "gelu": lambda _: [
        _node("Mul", "ab", "p"),
        _node("Add", "pc", "x"),
        _node("Gelu", "x", approximate="tanh"),
    ],
    "layernorm": lambda _: [_node("LayerNormalization", "abc")],
    "matmul": _matmul,
    "maxpool": lambda _: [_node("MaxPool", "a", strides=[2, 2], **_WINDOW)],
    "softmax": lambda _: [_node("Softmax", "a")],
    "total": lambda _, axis: [
        _node("Constant", "", "x", value_ints=[axis]),
        _node("ReduceSum", "ax", keepdims=0),
    ],
    "transpose": lambda _: [_node("Transpose", "a")],
}


def _graph(workload: Workload) -> tuple[Any, list[Array]]:
    """An ONNX model, and the arrays to feed it."""
    if workload.kind == "model":
        import torch

        from benchmarks import models

        name = workload.name
        model = models.build(name, plain=True)
        exported = torch.onnx.export(model, models.tensors(name), verbose=False)
        return exported.model_proto, models.inputs(name)
    arrays = dict(zip("abc", workload.inputs(), strict=False))
    # As a constant, a filter has its layout changed once, which favours this peer.
    fixed = [numpy_helper.from_array(arrays.pop("b"), "b")] if workload.kind == "conv" else []
    graph = helper.make_graph(
        KINDS[workload.kind](workload.shapes, **workload.options),
        workload.name,
        [helper.make_tensor_value_info(k, TensorProto.FLOAT, x.shape) for k, x in arrays.items()],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
        fixed,
    )
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 20)])
    return shape_inference.infer_shapes(model), list(arrays.values())


@functools.cache
def webgpu_devices() -> list[Any]:
    onnxruntime.set_default_logger_severity(3)
    onnxruntime.register_execution_provider_library("webgpu", provider.get_library_path())
    devices = onnxruntime.get_ep_devices()
    return [device for device in devices if device.ep_name == provider.get_ep_name()][:1]


def run(job: Job) -> Iterator[Timing]:
    model, inputs = _graph(job.workload)
    serialized = model.SerializeToString()
    yield _timed(serialized, inputs, job.samples, capture=False)
    try:
        yield _timed(serialized, inputs, job.samples, capture=True)
    except Exception as error:
        # Capture needs every node on the GPU, which not every model allows.
        print(f"ort {job.workload.name}: no graph capture: {error}", file=sys.stderr)


def _timed(model: bytes, inputs: list[Array], samples: int, capture: bool) -> Timing:
    options = onnxruntime.SessionOptions()
    options.enable_mem_pattern = False
    options.add_provider_for_devices(webgpu_devices(), {"enableGraphCapture": str(int(capture))})
    session = onnxruntime.InferenceSession(model, options)
    on_host = onnxruntime.OrtValue.ortvalue_from_numpy

    def on_device(array: Array) -> Any:
        shape = list(array.shape)
        value = session.create_ortvalue_from_shape_and_type(shape, array.dtype.type, "webgpu")
        onnxruntime.copy_tensors([on_host(array)], [value])
        return value

    (output,) = session.get_outputs()
    values = [on_device(x) for x in (*inputs, np.zeros(output.shape, np.float32))]
    binding = session.io_binding()
    for declared, value in zip(session.get_inputs(), values, strict=False):
        binding.bind_ortvalue_input(declared.name, value)
    binding.bind_ortvalue_output(output.name, values[-1])
    word = np.zeros(4, np.float32)
    fence = on_device(word)

    def seconds(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            session.run_with_iobinding(binding)
        onnxruntime.copy_tensors([fence], [on_host(word)])
        return (time.perf_counter() - start) / calls

    calls = 2
    for _ in range(3):
        calls = max(2, min(int(_SAMPLE_SECONDS / seconds(calls)), _MOST_CALLS))
    microseconds = 1e6 * statistics.median(seconds(calls) for _ in range(samples))
    way, device = "captured" if capture else "plain", f"ONNX Runtime {onnxruntime.__version__}"
    return Timing(way, microseconds, binding.copy_outputs_to_cpu()[0], device)
