"""What the host costs from Python: python -m benchmarks.host

Prints the median time to record one dispatch, to make one read-back, and to take a 64 MB transpose
from array to array.
"""

from __future__ import annotations

import json
import statistics
import time
from collections.abc import Callable

import numpy as np

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load, to_device

_SAMPLES = 15
_STEPS = 500
_TRANSPOSE = """func.func @main(%x: tensor<NxNxf32>) -> tensor<NxNxf32> {
  %y = stablehlo.transpose %x, dims = [1, 0] : (tensor<NxNxf32>) -> tensor<NxNxf32>
  return %y : tensor<NxNxf32>
}"""


def _median_us(work: Callable[[], object], then: Callable[[], object] = lambda: None) -> float:
    seconds = []
    for _ in range(_SAMPLES):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
        then()
    return round(1e6 * statistics.median(seconds), 2)


def main() -> None:
    program = compile_mlir(_TRANSPOSE.replace("N", "2"))
    program.commands = [command.copy() for command in program.commands for _ in range(_STEPS)]
    many, x = load(program), to_device(np.ones((2, 2), np.float32))
    large, array = load(compile_mlir(_TRANSPOSE.replace("N", "4096"))), np.ones((4096, 4096), "f4")
    figures = {
        "device": many.device.adapter.summary,
        "dispatch_us": round(_median_us(lambda: many.call(x), x.numpy) / _STEPS, 2),
        "read_back_us": _median_us(x.numpy),
        "transpose_us": _median_us(lambda: large(array)),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
