"""Each module here runs a workload on one engine, in a process that holds no other engine."""

from __future__ import annotations

import importlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.workloads import Array, Workload

TITLES = {
    "wgpu": "Ours, wgpu",
    "dawn": "Ours, Dawn",
    "ort": "ONNX Runtime WebGPU",
    "pytorch": "PyTorch",
}
OURS = ("wgpu", "dawn")


@dataclass(frozen=True)
class Job:
    workload: Workload
    folders: list[Path]
    samples: int


@dataclass(frozen=True)
class Timing:
    """One way to run a workload. A peer is credited with its fastest way that is right."""

    way: str
    microseconds: float
    result: Array
    device: str
    details: dict[str, Any] = field(default_factory=dict)


def run(peer: str, job: Job) -> list[Timing]:
    module = "native" if peer == "wgpu" else peer
    return list(importlib.import_module(f"benchmarks.peers.{module}").run(job))
