"""The WebGPU device, and the differences between the libraries that provide one."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import wgpu

from compiler_bridge.runtime.errors import RunError
from compiler_bridge.target import FEATURES

Device: TypeAlias = Any
"""A `GPUDevice` of wgpu-py, or of a library with the same API such as wgpudawn."""
GPUBuffer: TypeAlias = Any

BUFFER_LIMITS = ("max-buffer-size", "max-storage-buffer-binding-size")
_BINDINGS = "max-storage-buffers-per-shader-stage"
_NATIVE_NAMES = {"subgroups": "subgroup"}
"""Features that wgpu-native has under a name of its own."""


@functools.cache
def default_device() -> Device:
    """The device that every module shares, with all that its adapter offers."""
    try:
        adapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance")
    except RuntimeError as error:
        raise RunError(
            "there is no WebGPU adapter: install a GPU driver, or Mesa's software one "
            f"(mesa-vulkan-drivers). {error}"
        ) from error
    wanted = (*FEATURES, *_NATIVE_NAMES.values(), "timestamp-query")
    return adapter.request_device_sync(
        required_features=[name for name in wanted if name in adapter.features],
        required_limits={name: adapter.limits[name] for name in (*BUFFER_LIMITS, _BINDINGS)},
    )


def has_feature(device: Device, feature: str) -> bool:
    return feature in device.features or _NATIVE_NAMES.get(feature) in device.features


def _is_wgpu_native(device: Device) -> bool:
    return "wgpu_native" in type(device).__module__


def shader_module(device: Device, wgsl: str) -> Any:
    # Dawn requires this directive, and naga rejects it.
    code = wgsl.replace("enable subgroups;", "") if _is_wgpu_native(device) else wgsl
    return device.create_shader_module(code=code)


def timestamp_nanoseconds(device: Device) -> float:
    """The length of one timestamp tick. WebGPU says 1; wgpu-native leaves the scaling to us."""
    if not _is_wgpu_native(device):
        return 1.0
    from wgpu.backends.wgpu_native import lib

    return float(lib.wgpuQueueGetTimestampPeriod(device.queue._internal))


def storage_buffer(device: Device, size: int) -> GPUBuffer:
    largest = min(device.limits[name] for name in BUFFER_LIMITS)
    if size > largest:
        raise RunError(
            f"a tensor of {size:,} bytes is too large for this adapter, "
            f"whose limit is {largest:,} bytes"
        )
    usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST
    return device.create_buffer(size=size, usage=usage)


@contextmanager
def reporting(activity: str, line: int | None = None) -> Iterator[None]:
    """Turns WebGPU's errors into RunError."""
    try:
        yield
    except wgpu.GPUError as error:
        raise RunError(f"WebGPU failed to {activity}: {error}", line) from error
