"""Builds a program's pipelines, side by side."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import wgpu

from compiler_bridge.program.format import PUSH_CONSTANT_GROUP, Kernel
from compiler_bridge.runtime import f16_rounding, wgpu_native
from compiler_bridge.runtime.device import Device, reporting

_BINDING_TYPES = {"read": "read-only-storage", "read_write": "storage"}
_MOST_THREADS = 8


class Pipeline(NamedTuple):
    """`layout` is that of bind group 0."""

    handle: Any
    layout: Any


class Pipelines:
    """Kernels with equal bindings share a layout, so a bind group may stay set between them.

    An automatic layout would also drop the bindings that a shader happens not to use.
    """

    def __init__(self, device: Device, kernels: Sequence[Kernel]) -> None:
        self.device = device
        self._layouts: dict[tuple[str, ...], Any] = {}
        self.push_constant_layout = self._layout(("uniform",))
        self.empty_group = device.create_bind_group(layout=self._layout(()), entries=[])
        self.build(kernels)

    def build(self, kernels: Sequence[Kernel]) -> None:
        constants = [f16_rounding.overrides(self.device, kernel["wgsl"]) for kernel in kernels]
        # A driver compiles a shader on the thread that asks, and wgpu-py lets go of the GIL.
        threads = min(os.cpu_count() or 1, _MOST_THREADS, len(kernels))
        if threads < 2 or not wgpu_native.provides(self.device):
            self.built = list(map(self._pipeline, kernels, constants))
            return
        with ThreadPoolExecutor(threads) as pool:
            self.built = list(pool.map(self._pipeline, kernels, constants))

    def _layout(self, kinds: tuple[str, ...]) -> Any:
        if kinds not in self._layouts:
            entries = [
                {"binding": k, "visibility": wgpu.ShaderStage.COMPUTE, "buffer": {"type": kind}}
                for k, kind in enumerate(kinds)
            ]
            self._layouts.setdefault(kinds, self.device.create_bind_group_layout(entries=entries))
        return self._layouts[kinds]

    def _pipeline(self, kernel: Kernel, constants: dict[str, float]) -> Pipeline:
        device, code = self.device, kernel["wgsl"]
        if wgpu_native.provides(device):
            # Dawn requires this directive, and naga rejects it.
            code = code.replace("enable subgroups;", "")
        line = min(kernel["lines"], default=None)
        with reporting(device, f"build the kernel {kernel['name']}", line, "shader"):
            layouts = [self._layout(tuple(_BINDING_TYPES[b["access"]] for b in kernel["bindings"]))]
            if kernel["push_constants"]:
                layouts += [self._layout(())] * (PUSH_CONSTANT_GROUP - 1)
                layouts.append(self.push_constant_layout)
            handle = device.create_compute_pipeline(
                layout=device.create_pipeline_layout(bind_group_layouts=layouts),
                compute={
                    "module": device.create_shader_module(code=code),
                    "entry_point": "main",
                    "constants": constants,
                },
            )
        return Pipeline(handle, layouts[0])
