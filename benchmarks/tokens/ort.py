"""ONNX Runtime's WebGPU provider in f16, with the fused ops that its own model builder uses.

The cache stays on the device, and is updated in place. The logits are read back, and the host picks
the token.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from benchmarks.peers.ort import webgpu_devices
from benchmarks.tokens import CONTEXT, DEPTH, EPSILON, GROUPS, HEADS, LAYERS, THETA, Step, Weights

_CACHE = [f"{kind}{layer}" for layer in range(LAYERS) for kind in ("keys", "values")]
_CACHE_SHAPE = [1, GROUPS, CONTEXT, DEPTH]
_FUSED = "com.microsoft"


def _model(weights: Weights) -> bytes:
    angles = np.outer(np.arange(CONTEXT), THETA ** -(np.arange(0, DEPTH, 2) / DEPTH))
    fixed = {"cos": np.cos(angles).astype(np.float16), "sin": np.sin(angles).astype(np.float16)}
    nodes: list[Any] = []

    def node(op: str, *inputs: str, more: tuple[str, ...] = (), **attributes: Any) -> str:
        nodes.append(helper.make_node(op, inputs, [f"t{len(nodes)}", *more], **attributes))
        return str(nodes[-1].output[0])

    def linear(x: str, name: str) -> str:
        fixed[f"{name}.T"] = np.ascontiguousarray(weights[f"model.{name}.weight"].T)
        return node("MatMul", x, f"{name}.T")

    def normalized(x: str, name: str) -> str:
        fixed[name] = weights[f"model.{name}.weight"]
        return node("SimplifiedLayerNormalization", x, name, epsilon=EPSILON, axis=-1)

    fixed["embedding"] = weights["model.embed_tokens.weight"]
    x = node("Gather", "embedding", "token")
    for layer in range(LAYERS):
        own, cache = f"layers.{layer}.", _CACHE[2 * layer : 2 * layer + 2]
        normal = normalized(x, f"{own}input_layernorm")
        mixed = node(
            "GroupQueryAttention",
            *(linear(normal, f"{own}self_attn.{part}_proj") for part in "qkv"),
            *(*cache, "position", "length", "cos", "sin"),
            more=tuple(f"new_{name}" for name in cache),
            domain=_FUSED,
            num_heads=HEADS,
            kv_num_heads=GROUPS,
            do_rotary=1,
        )
        x = node("Add", x, linear(mixed, f"{own}self_attn.o_proj"))
        normal = normalized(x, f"{own}post_attention_layernorm")
        gate = node("QuickGelu", linear(normal, f"{own}mlp.gate_proj"), domain=_FUSED, alpha=1.0)
        gated = node("Mul", gate, linear(normal, f"{own}mlp.up_proj"))
        x = node("Add", x, linear(gated, f"{own}mlp.down_proj"))
    logits = linear(normalized(x, "norm"), "embed_tokens")
    nodes.append(helper.make_node("Cast", [logits], ["logits"], to=TensorProto.FLOAT))

    port, half = helper.make_tensor_value_info, TensorProto.FLOAT16
    counts = {"token": [1, 1], "position": [1], "length": []}
    inputs = [port(name, TensorProto.INT32, shape) for name, shape in counts.items()]
    inputs += [port(name, half, _CACHE_SHAPE) for name in _CACHE]
    outputs = [port("logits", TensorProto.FLOAT, None)]
    outputs += [port(f"new_{name}", half, _CACHE_SHAPE) for name in _CACHE]
    constants = [numpy_helper.from_array(array, name) for name, array in fixed.items()]
    graph = helper.make_graph(nodes, "decode", inputs, outputs, constants)
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(graph, ir_version=10, opset_imports=opsets).SerializeToString())


def prepare(weights: Weights) -> tuple[Step, Callable[[], dict[str, Any]]]:
    options = onnxruntime.SessionOptions()
    options.enable_mem_pattern = False
    options.add_provider_for_devices(webgpu_devices(), {})
    session = onnxruntime.InferenceSession(_model(weights), options)
    binding, cache = session.io_binding(), []
    binding.bind_output("logits")
    for name in _CACHE:
        cache.append(
            session.create_ortvalue_from_shape_and_type(_CACHE_SHAPE, np.float16, "webgpu")
        )
        binding.bind_ortvalue_input(name, cache[-1])
        binding.bind_ortvalue_output(f"new_{name}", cache[-1])

    def step(token: int, position: int) -> int:
        for name, value in (
            ("token", [[token]]),
            ("position", [position]),
            ("length", position + 1),
        ):
            binding.bind_cpu_input(name, np.array(value, np.int32))
        session.run_with_iobinding(binding)
        return int(binding.get_outputs()[0].numpy().argmax())

    return step, lambda: {
        "device": f"ONNX Runtime {onnxruntime.__version__}, {session.get_providers()[0]}"
    }
