"""Our compiler and runtime on Dawn, which is Chrome's WebGPU, by way of wgpudawn."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any

import wgpudawn
from wgpudawn.backends.dawn import extras

from benchmarks.peers import Job, Timing


@functools.cache
def _device() -> Any:
    wgpudawn.install_as_wgpu()
    return extras.request_device_sync(
        wgpudawn.gpu.request_adapter_sync(power_preference="high-performance"),
        required_features=["timestamp-query"],
        disable_toggles=["timestamp_quantization"],
    )


def run(job: Job) -> Iterator[Timing]:
    device = _device()
    # Only now does the runtime's `import wgpu` find Dawn.
    from benchmarks.peers import native

    return native.run(job, device)
