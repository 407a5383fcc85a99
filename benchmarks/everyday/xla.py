"""XLA's time for a workload. It also saves the MLIR, arguments and results for our engines."""

from __future__ import annotations

import statistics
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax.experimental.mosaic.gpu import profiler

from benchmarks.everyday.workloads import WORKLOADS

_SAMPLES = 5


def names() -> list[str]:
    return list(WORKLOADS)


def run(name: str, folder: Path) -> dict[str, Any]:
    """The time is the sum of its kernels', so it leaves out gaps and waits. TF32 is off."""
    function, wanted = WORKLOADS[name]
    generator = np.random.default_rng(0)
    arguments = jax.tree.map(lambda random: random.draw(generator), wanted)
    jitted, on_device = jax.jit(function, keep_unused=True), jax.device_put(arguments)
    text = jitted.trace(*arguments).lower(lowering_platforms=("cpu",)).as_text()
    (folder / "program.mlir").write_text(text, "utf-8")
    np.savez(folder / "arguments.npz", *jax.tree.leaves(arguments))
    with jax.default_matmul_precision("highest"):
        np.savez(folder / "results.npz", *jax.tree.leaves(jitted(*on_device)))
        if jax.default_backend() != "gpu":
            return {"failure": "XLA is timed only on CUDA"}
        timed = profiler.measure(jitted)
        milliseconds = statistics.median(timed(*on_device)[1] for _ in range(_SAMPLES))
    return {"microseconds": 1000 * milliseconds, "device": jax.devices()[0].device_kind}
