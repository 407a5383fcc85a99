"""`jit`: runs a JAX function on WebGPU."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from compiler_bridge.api import compile_mlir
from compiler_bridge.extras import require
from compiler_bridge.runtime import DeviceTensor, Module, load
from compiler_bridge.runtime.device import Device, default_device, target_of
from compiler_bridge.runtime.elements import OWN_DTYPES

jax = require("jax", "jax")

__all__ = ["jit"]


def jit(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """As `jax.jit`, but results are device tensors. `device` is the WebGPU device to run on.

    The other options are `static_argnums`, `static_argnames`, `donate_argnums` and
    `donate_argnames`. With options alone, this is a decorator.
    """
    return functools.partial(jit, **options) if function is None else _Jitted(function, **options)


class _Compiled(NamedTuple):
    module: Module
    results: Any
    """The results' tree, with the shape and dtype of each as its leaves."""


class _Jitted:
    def __init__(
        self,
        function: Callable[..., Any],
        static_argnums: int | Sequence[int] | None = None,
        static_argnames: str | Sequence[str] | None = None,
        donate_argnums: int | Sequence[int] | None = None,
        donate_argnames: str | Sequence[str] | None = None,
        device: Device = None,
    ) -> None:
        functools.update_wrapper(self, function)
        self._jitted = jax.jit(
            function,
            static_argnums=static_argnums,
            static_argnames=static_argnames,
            donate_argnums=donate_argnums,
            donate_argnames=donate_argnames,
            keep_unused=True,
        )
        self._static = _static_arguments(function, static_argnums, static_argnames)
        self._device = device
        self._compiled: dict[tuple[Any, ...], _Compiled] = {}

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        given: dict[int | str, Any] = dict([*enumerate(arguments), *sorted(keywords.items())])
        negative = {k + len(arguments) for k in self._static if isinstance(k, int) and k < 0}
        static = {k: given.pop(k) for k in list(given) if k in self._static or k in negative}
        leaves, tree = jax.tree.flatten(list(given.values()))
        # Under another transformation, such as an outer `jit` or `grad`, this is only traced.
        if any(isinstance(leaf, jax.core.Tracer) for leaf in leaves):
            return self._jitted(*arguments, **keywords)
        types, device = tuple(map(_type_of, leaves)), self._device or default_device()
        key = (device, tuple(given), tree, types, *((k, type(x), x) for k, x in static.items()))
        if key not in self._compiled:
            structs = [jax.ShapeDtypeStruct(*each[:2], weak_type=each[2]) for each in types]
            traced: dict[Any, Any] = static | dict(zip(given, tree.unflatten(structs), strict=True))
            positional = [traced.pop(position) for position in range(len(arguments))]
            self._compiled[key] = _compile(self._jitted.trace(*positional, **traced), device)
        module, declared = self._compiled[key]
        values = [_value_of(leaf, each[1]) for leaf, each in zip(leaves, types, strict=True)]
        results = iter(module.call(*values))
        print(module.printed, end="")
        return jax.tree.map(lambda wanted: _result(next(results), wanted.dtype), declared)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else functools.partial(self, instance)


def _static_arguments(
    function: Callable[..., Any],
    positions: int | Sequence[int] | None,
    names: str | Sequence[str] | None,
) -> set[int | str]:
    """Where only positions or only names are given, JAX finds the others from the signature."""
    static: set[int | str] = set()
    for given in (positions, names):
        static.update([given] if isinstance(given, int | str) else given or ())
    if static and None in (positions, names):
        for position, parameter in enumerate(inspect.signature(function).parameters.values()):
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD and (
                position in static or parameter.name in static
            ):
                static |= {position, parameter.name}
    return static


def _type_of(leaf: Any) -> tuple[tuple[int, ...], Any, bool]:
    if isinstance(leaf, DeviceTensor):
        return leaf.shape, OWN_DTYPES[leaf.element_type], False
    found = jax.typeof(leaf)
    return found.shape, found.dtype, getattr(found, "weak_type", False)


def _is_key(dtype: Any) -> bool:
    return bool(jax.dtypes.issubdtype(dtype, jax.dtypes.prng_key))


def _value_of(leaf: Any, dtype: Any) -> Any:
    if isinstance(leaf, DeviceTensor):
        return leaf
    return np.asarray(jax.random.key_data(leaf)) if _is_key(dtype) else np.asarray(leaf, dtype)


def _result(tensor: DeviceTensor, dtype: Any) -> Any:
    """A typed key is JAX's own kind of array, so it comes back to the host."""
    return jax.random.wrap_key_data(tensor.numpy(), impl=dtype._impl) if _is_key(dtype) else tensor


def _compile(traced: Any, device: Device) -> _Compiled:
    lowered = traced.lower(lowering_platforms=("cpu",))
    # For a CPU, `jnp.linalg` calls LAPACK. For a TPU it writes portable ops.
    if "@lapack_" in (source := lowered.as_text(debug_info=True)):
        lowered = traced.lower(lowering_platforms=("tpu",))
        source = lowered.as_text(debug_info=True)
    donate = [k for k, each in enumerate(jax.tree.leaves(lowered.args_info)) if each.donated]
    program = compile_mlir(source, target=target_of(device), donate=donate, program_version=2)
    return _Compiled(load(program, device=device), lowered.out_info)
