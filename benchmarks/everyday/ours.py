"""Our time for the workload in a folder, compiled for the adapter's own features and limits."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.workloads import Array
from compiler_bridge import compile_mlir

_SAMPLES = 5
# Of the largest expected value. XLA skips some roundings to f16 that the program asks for.
_TOLERANCES = {"float16": 2e-2, "float32": 1e-3}


def run(engine: str, folder: Path) -> dict[str, Any]:
    if engine == "dawn":
        from benchmarks.dawn_device import dawn_device, dawn_target

        device, target = dawn_device(), dawn_target()
    # Only now does the runtime's `import wgpu` find Dawn.
    from compiler_bridge.runtime import load
    from compiler_bridge.runtime.device import default_device, target_of
    from compiler_bridge.timing import measure

    if engine == "wgpu":
        device = default_device()
        target = target_of(device)
    source = (folder / "program.mlir").read_text("utf-8")
    arguments = list(np.load(folder / "arguments.npz").values())
    expected = list(np.load(folder / "results.npz").values())
    with load(compile_mlir(source, target=target, program_version=2), device=device) as module:
        errors = list(map(_error, module(*arguments), expected))
        allowed = [_TOLERANCES.get(x.dtype.name, 0) for x in expected]
        if not np.less_equal(errors, allowed).all():
            return {"failure": f"wrong result: errors up to {np.max(errors)}"}
        times = measure(module, arguments, _SAMPLES)
    slowest = sorted(times.dispatches, key=lambda x: x.gpu_us * x.runs, reverse=True)[:4]
    return {
        "microseconds": times.gpu_us,
        "error": max(errors),
        "device": times.adapter,
        "dispatches": sum(x.runs for x in times.dispatches),
        "slowest": [{"kernel": x.kernel, "gpu_us": x.gpu_us, "runs": x.runs} for x in slowest],
    }


def _error(actual: Array, expected: Array) -> float:
    wanted = expected.astype(np.float64)
    return float(np.abs(actual - wanted).max() / max(np.abs(wanted).max(), 1e-30))
