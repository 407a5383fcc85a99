"""The back end of `torch.compile(model, backend="mlir_webgpu")`."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from typing import Any

import ml_dtypes
import numpy as np

from compiler_bridge.api import compile_mlir
from compiler_bridge.extras import require
from compiler_bridge.importers.pytorch import from_graph
from compiler_bridge.runtime import DeviceTensor, Module, load, to_device
from compiler_bridge.runtime.device import default_device, target_of
from compiler_bridge.runtime.elements import Array

torch = require("torch", "torch")

__all__ = ["backend"]


def backend(graph: Any, examples: Sequence[Any]) -> Any:
    """Compiles the forward pass, and the backward one where gradients are wanted."""
    from torch._dynamo.backends.common import aot_autograd
    from torch._functorch.aot_autograd import make_boxed_func

    table = require("torch_mlir.extras.fx_decomp_util", "torch").get_decomposition_table()
    weights = _Weights()

    def compiler(traced: Any, _: Sequence[Any]) -> Callable[..., Any]:
        boxed: Callable[..., Any] = make_boxed_func(_Graph(traced, weights))
        return boxed

    return aot_autograd(fw_compiler=compiler, decompositions=table)(graph, examples)


def _array(tensor: Any) -> Array:
    plain = tensor.detach().cpu().resolve_conj()
    if plain.dtype == torch.bfloat16:
        return np.asarray(plain.view(torch.int16).numpy().view(ml_dtypes.bfloat16))
    return np.asarray(plain.numpy())


class _Weights:
    """A module's parameters and buffers on the device. One is uploaded again only once changed."""

    def __init__(self) -> None:
        self._held: dict[int, tuple[tuple[int, int], DeviceTensor]] = {}

    def value(self, tensor: Any) -> Array | DeviceTensor:
        is_weight = isinstance(tensor, torch.nn.Parameter) or hasattr(
            tensor, "_dynamo_static_input_type"
        )
        # A tensor that was made in inference mode does not count its changes.
        if not is_weight or tensor.is_inference():
            return _array(tensor)
        key, stamp = id(tensor), (tensor._version, tensor.data_ptr())
        if key not in self._held:
            weakref.finalize(tensor, self._held.pop, key)
        if key not in self._held or self._held[key][0] != stamp:
            self._held[key] = stamp, to_device(_array(tensor))
        return self._held[key][1]


class _Graph:
    """One of PyTorch's graphs. It is compiled for each set of sizes that it is called with."""

    def __init__(self, graph: Any, weights: _Weights) -> None:
        self._graph, self._weights = graph, weights
        self._compiled: dict[tuple[Any, ...], tuple[Module, list[Any]]] = {}

    def __call__(self, *arguments: Any) -> list[Any]:
        tensors = [each for each in arguments if torch.is_tensor(each)]
        key = (default_device(), *(tuple(x.shape) if torch.is_tensor(x) else x for x in arguments))
        if key not in self._compiled:
            source, examples = from_graph(self._graph, arguments)
            program = compile_mlir(source, target=target_of(key[0]), program_version=2)
            self._compiled[key] = load(program), examples
        module, examples = self._compiled[key]
        arrays = iter(module(*map(self._weights.value, tensors)))
        place = tensors[0].device if tensors else "cpu"
        return [_like(next(arrays), x, place) if torch.is_tensor(x) else x for x in examples]


def _like(array: Array, example: Any, place: Any) -> Any:
    """With the strides that PyTorch worked out, which a later view may count on."""
    if example.dtype == torch.uint8:
        array = array.view(np.uint8)
    result = torch.from_numpy(array).to(place, example.dtype)
    if result.stride() == example.stride() or 0 in example.stride():
        return result
    return result.new_empty_strided(example.shape, example.stride()).copy_(result)
