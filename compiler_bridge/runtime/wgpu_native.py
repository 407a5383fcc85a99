"""All that reaches past wgpu-py's public API, to the wgpu-native library under it.

Other libraries with wgpu-py's API, such as wgpudawn, never come here.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def provides(device: Any) -> bool:
    return "wgpu_native" in type(device).__module__


def is_destroyed(device: Any) -> bool:
    return device._poller is None


def timestamp_nanoseconds(device: Any) -> float:
    """The length of one timestamp tick. WebGPU says 1; wgpu-native leaves the scaling to us."""
    from wgpu.backends.wgpu_native import lib

    return float(lib.wgpuQueueGetTimestampPeriod(device.queue._internal))


def handle(gpu_object: Any) -> Any:
    return gpu_object._internal


def pass_functions() -> tuple[Callable[..., None], Callable[..., None], Callable[..., None], Any]:
    """Set a pipeline, set a bind group and dispatch, on handles; and the null pointer.

    wgpu-py's own methods take several times as long, on catching errors that WebGPU reports only
    when the pass ends.
    """
    from wgpu.backends.wgpu_native import ffi, lib

    return (
        lib.wgpuComputePassEncoderSetPipeline,
        lib.wgpuComputePassEncoderSetBindGroup,
        lib.wgpuComputePassEncoderDispatchWorkgroups,
        ffi.NULL,
    )


def mapped_memory(buffer: Any, size: int) -> Any:
    """A mapped buffer's bytes. wgpu-py only copies into them, on one thread."""
    from wgpu.backends.wgpu_native import ffi, lib

    return ffi.buffer(lib.wgpuBufferGetMappedRange(buffer._internal, 0, size), size)
