"""How long a compile takes, beside `iree-compile` for Vulkan in the same run. For Linux.

Warm: `compile_mlir` in this process, the median of five after one more. Whole process: the
command line, once, with its peak resident memory. IREE is always a whole process; pip's
iree-base-compiler has it.
"""

from __future__ import annotations

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import markdown_table
from compiler_bridge import CompileError, compile_mlir
from server.catalogue import read_samples

_REPEATS = 5
_LAYERS = (100, 1000)


class Usage(NamedTuple):
    seconds: float
    peak_bytes: int


def warm_seconds(source: str, function: str | None = None) -> float:
    times = []
    for _ in range(1 + _REPEATS):
        start = time.perf_counter()
        compile_mlir(source, function=function)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def warm_times(files: list[Path]) -> dict[Path, float]:
    times = {}
    for file in files:
        try:
            times[file] = warm_seconds(file.read_text("utf-8"))
        except CompileError as error:
            print(f"left out {file.name}: {error.diagnostics[0]}", file=sys.stderr)
    return times


def process_usage(*command: str | Path) -> Usage | None:
    """None where the command fails."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        process = subprocess.Popen([*command, "-o", f"{folder}/out"], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
    return None if process.returncode else Usage(seconds, 1024 * usage.ru_maxrss)


def iree_usage(iree: str, file: Path) -> Usage | None:
    return process_usage(*shlex.split(iree), "--iree-hal-target-device=vulkan", file)


def models_table(files: list[Path], iree: str) -> str:
    rows = [["Whole process", "File (MB)", "Ours (s)", "IREE (s)", "Ours (MB)", "IREE (MB)"]]
    for file in files:
        ours = process_usage(sys.executable, "-m", "server.cli", "compile", file)
        both = (ours, iree_usage(iree, file))
        seconds = [f"{each.seconds:.2f}" if each else "fails" for each in both]
        peaks = [f"{each.peak_bytes / 1e6:.0f}" if each else "" for each in both]
        rows.append([file.stem, f"{file.stat().st_size / 1e6:.0f}", *seconds, *peaks])
    return markdown_table(rows)


def programs_summary(files: list[Path], iree: str) -> str:
    ours = warm_times(files)
    theirs = {file: usage.seconds for file in ours if (usage := iree_usage(iree, file))}
    ratio = statistics.geometric_mean(seconds / ours[file] for file, seconds in theirs.items())
    return (
        f"Of {len(files)} programs we compile {len(ours)}, and IREE {len(theirs)} of those. Over "
        f"them, our median is {1e3 * statistics.median(ours[file] for file in theirs):.0f} ms and "
        f"IREE's {1e3 * statistics.median(theirs.values()):.0f} ms: {ratio:.1f} times as fast by "
        "geometric mean."
    )


def samples_table() -> str:
    rows = [
        [f"`{name}`", f"{1e3 * warm_seconds(sample['source'], sample['function']):.1f}"]
        for name, sample in read_samples().items()
    ]
    return markdown_table([["Sample", "Warm (ms)"], *rows])


def network(layers: int) -> str:
    """Dense layers that share their weights."""
    matrix = "tensor<64x64xf32>"
    lines = [f"func.func @main(%x0: {matrix}, %w: {matrix}) -> {matrix} {{"]
    for k in range(layers):
        lines += [
            f"%p{k} = stablehlo.dot_general %x{k}, %w, contracting_dims = [1] x [0]"
            f" : ({matrix}, {matrix}) -> {matrix}",
            f"%s{k} = stablehlo.add %p{k}, %x{k} : {matrix}",
            f"%x{k + 1} = stablehlo.tanh %s{k} : {matrix}",
        ]
    return "\n".join([*lines, f"return %x{layers} : {matrix}", "}"])


def scaling_summary() -> str:
    short, long = (warm_seconds(network(layers)) for layers in _LAYERS)
    return (
        f"{_LAYERS[0]} layers take {1e3 * short:.0f} ms and {_LAYERS[1]} take {1e3 * long:.0f} ms: "
        f"{long / short:.1f} times as long."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", nargs="+", type=Path, metavar="FILE", help="timed warm")
    parser.add_argument("--models", nargs="+", type=Path, metavar="FILE", help="timed whole")
    parser.add_argument("--iree", default="iree-compile", help="the command, with any flags")
    flags = parser.parse_args()
    # First, since a child's peak memory starts at this process's.
    if flags.models:
        print(models_table(flags.models, flags.iree), end="\n\n", flush=True)
    if flags.programs:
        print(programs_summary(flags.programs, flags.iree), end="\n\n", flush=True)
    print(samples_table(), scaling_summary(), sep="\n\n")


if __name__ == "__main__":
    main()
