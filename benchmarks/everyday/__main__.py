"""Times everyday JAX programs beside XLA, checks our results against its, and prints a table.

It needs jax and absl-py, with CUDA for XLA's times, and wgpudawn for the engine `dawn`.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.everyday import ours, xla
from benchmarks.report import Results, figure, markdown_table

_ENGINES = {"wgpu": "Ours, wgpu", "dawn": "Ours, Dawn"}


def table(results: Results, engines: list[str]) -> str:
    titles = [_ENGINES[engine] for engine in engines]
    head = ["Workload", "XLA (us)", *(f"{x} (us)" for x in titles), *(f"{x} / XLA" for x in titles)]
    rows, speeds = [head], []
    for name, row in results.items():
        times = [row[peer].get("microseconds") for peer in ("xla", *engines)]
        if all(times):
            measured = [float(time or 0) for time in times]
            speeds.append([measured[0] / time for time in measured[1:]])
            rows.append([f"`{name}`", *map(figure, measured), *(f"{x:.2f}" for x in speeds[-1])])
    means = [f"**{statistics.geometric_mean(each):.2f}**" for each in zip(*speeds, strict=True)]
    return markdown_table([*rows, ["**Geometric mean**", *[""] * (1 + len(engines)), *means]])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.everyday", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"default: all of {', '.join(xla.names())}")
    parser.add_argument("--engine", action="append", choices=_ENGINES, help="default: both")
    parser.add_argument("-o", dest="out", type=Path, default=Path("build/everyday.json"))
    flags = parser.parse_args()
    if unknown := sorted(set(flags.names) - set(xla.names())):
        parser.error(f"there is no workload {unknown[0]}")
    flags.out.parent.mkdir(parents=True, exist_ok=True)
    # Or XLA would take most of the GPU's memory at its start.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    context = multiprocessing.get_context("spawn")
    processes = {engine: ProcessPoolExecutor(1, context) for engine in flags.engine or _ENGINES}
    results: Results = {}
    for name in flags.names or xla.names():
        with tempfile.TemporaryDirectory() as folder:
            row: dict[str, Any] = {"xla": xla.run(name, Path(folder))}
            for engine, process in processes.items():
                try:
                    row[engine] = process.submit(ours.run, engine, Path(folder)).result()
                except Exception as error:
                    row[engine] = {"failure": f"{type(error).__name__}: {error}"}
        results[name] = row
        for peer, cell in row.items():
            outcome = cell.get("failure") or f"{cell['microseconds']:.1f} us"
            print(f"{name} on {peer}: {outcome}", file=sys.stderr, flush=True)
        # Written as it goes, so that a run cut short keeps what it has.
        flags.out.write_text(json.dumps(results, indent=1), "utf-8")
    print(table(results, list(processes)))
    return int(any("failure" in cell for row in results.values() for cell in row.values()))


if __name__ == "__main__":
    sys.exit(main())
