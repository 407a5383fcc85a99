"""Our compiler and runtime. Timestamps around one pass of many calls; WebGPU's default limits."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict

from benchmarks import stablehlo
from benchmarks.peers import Job, Timing
from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from compiler_bridge.runtime.device import Device
from compiler_bridge.timing import measure


def run(job: Job, device: Device = None) -> Iterator[Timing]:
    workload = job.workload
    files = [path for folder in job.folders for path in folder.glob(f"{workload.name}.mlir")]
    inputs, resources = workload.inputs(), {}
    if workload.kind == "model":
        from benchmarks import models

        if not files:
            raise FileNotFoundError(
                "run `python -m benchmarks.models DIR`, and pass --programs DIR"
            )
        inputs, resources = models.inputs(workload.name), models.weights(workload.name)
    source = files[0].read_text("utf-8") if files else stablehlo.source(workload)
    with load(compile_mlir(source), device=device, resources=resources) as module:
        times = measure(module, inputs, job.samples)
        yield Timing("default", times.gpu_us, module(*inputs)[0], times.adapter, asdict(times))
