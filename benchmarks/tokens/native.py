"""Our compiler and runtime, on the sample that generates text."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.tokens import Step, Weights
from compiler_bridge import compile_mlir
from compiler_bridge.program.format import walk
from compiler_bridge.runtime import load
from compiler_bridge.runtime.device import default_device, target_of

SOURCE = Path(__file__).parents[2] / "samples/generate_text.mlir"


def prepare(weights: Weights) -> tuple[Step, Callable[[], dict[str, Any]]]:
    device = default_device()
    source, target = SOURCE.read_text("utf-8"), target_of(device)
    program = compile_mlir(source, function="decode", parameters=["model.*"], target=target)
    module, recording = load(program, weights=weights), []

    def step(token: int, position: int) -> int:
        start = time.perf_counter()
        following, _, _ = module.call(token, position)
        recording.append(time.perf_counter() - start)
        return int(following)

    return step, lambda: {
        "device": device.adapter.summary,
        "dispatches": sum(command["op"] == "dispatch" for command in walk(program.commands)),
        "recording_ms": round(1e3 * statistics.median(recording), 3),
    }
