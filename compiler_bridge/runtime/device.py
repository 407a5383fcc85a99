"""The WebGPU device: getting one, losing it, and its errors."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import wgpu

from compiler_bridge.runtime import wgpu_native
from compiler_bridge.runtime.errors import Kind, RunError
from compiler_bridge.target import BINDING_SIZE, FEATURES, LEAST_LIMITS, MATRIX_UNITS, Target

Device: TypeAlias = Any
"""A `GPUDevice` of wgpu-py, or of a library with the same API such as wgpudawn."""
GPUBuffer: TypeAlias = Any

BUFFER_LIMITS = ("max-buffer-size", "max-storage-buffer-binding-size")
MATRIX_FEATURE = "chromium-experimental-subgroup-matrix"
_NATIVE_NAMES = {"subgroups": "subgroup"}
"""Features that wgpu-native has under a name of its own."""
_PROFILES = {"DiscreteGPU": "discrete", "CPU": "software"}
_LOST = "the GPU device was lost; load the program again"

_shared: Device = None
_choosing = threading.Lock()


def default_device() -> Device:
    """The device that modules share, with all that its adapter offers. A lost one is replaced."""
    global _shared
    with _choosing:
        if _shared is None or is_lost(_shared):
            _shared = _request_device()
        return _shared


def _request_device() -> Device:
    try:
        adapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance")
    except RuntimeError as error:
        raise RunError(
            "there is no WebGPU adapter: install a GPU driver, or Mesa's software one "
            f"(mesa-vulkan-drivers). {error}",
            kind="unavailable",
        ) from error
    wanted = (*FEATURES, *_NATIVE_NAMES.values(), "timestamp-query")
    limits = {*BUFFER_LIMITS, *map(_dashed, LEAST_LIMITS)} & adapter.limits.keys()
    return adapter.request_device_sync(
        required_features=[name for name in wanted if name in adapter.features],
        required_limits={name: adapter.limits[name] for name in limits},
    )


def _dashed(name: str) -> str:
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in name)


def has_feature(device: Device, feature: str) -> bool:
    return feature in device.features or _NATIVE_NAMES.get(feature) in device.features


def largest_buffer(device: Device) -> int:
    return int(min(device.limits[name] for name in BUFFER_LIMITS))


def target_of(device: Device) -> Target:
    """What to compile for, for a program that will run on this device.

    wgpu-py does not tell the shapes of matrix units, so they are left out.
    """
    limits = {name: device.limits.get(_dashed(name), 0) for name in LEAST_LIMITS}
    limits[BINDING_SIZE] = largest_buffer(device)
    return Target(
        tuple(name for name in FEATURES if name != MATRIX_UNITS and has_feature(device, name)),
        {name: value for name, value in limits.items() if value >= LEAST_LIMITS[name]},
        _PROFILES.get(device.adapter.info["adapter_type"], "integrated"),
    )


def is_lost(device: Device) -> bool:
    """wgpu-py has no `lost` promise, so a loss is known by the first error that it causes."""
    destroyed = wgpu_native.provides(device) and wgpu_native.is_destroyed(device)
    return destroyed or "was_lost" in vars(device)


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple


def storage_buffer(device: Device, size: int) -> GPUBuffer:
    size = max(round_up(size, 16), 16)
    if size > (largest := largest_buffer(device)):
        raise RunError(
            f"a tensor of {size:,} bytes is too large for this adapter, "
            f"whose limit is {largest:,} bytes",
            kind="too-large",
        )
    usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST
    return device.create_buffer(size=size, usage=usage)


@contextmanager
def reporting(
    device: Device, activity: str, line: int | None = None, kind: Kind = "gpu"
) -> Iterator[None]:
    """Turns WebGPU's errors into RunError."""
    if is_lost(device):
        raise RunError(_LOST, kind="device-lost")
    try:
        yield
    except RunError:
        raise
    except (wgpu.GPUError, RuntimeError) as error:
        # A valid buffer fails to map only where its device is gone.
        if "device is lost" in str(error).lower() or "Could not map buffer" in str(error):
            device.was_lost = True
            raise RunError(_LOST, kind="device-lost") from error
        if isinstance(error, RuntimeError):
            raise
        kind = "too-large" if isinstance(error, MemoryError) else kind
        raise RunError(f"WebGPU failed to {activity}: {error}", line, kind) from error
