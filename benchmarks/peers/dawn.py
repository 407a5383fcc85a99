"""Our compiler and runtime on Dawn."""

from __future__ import annotations

from collections.abc import Iterator

from benchmarks.dawn_device import dawn_device
from benchmarks.peers import Job, Timing


def run(job: Job) -> Iterator[Timing]:
    device = dawn_device()
    # Only now does the runtime's `import wgpu` find Dawn.
    from benchmarks.peers import native

    return native.run(job, device)
