"""Times our kernels beside other engines', checks every result, and prints a Markdown table.

The peers need: wgpudawn (dawn); onnx, onnxruntime and onnxruntime-ep-webgpu (ort); torch on CUDA
(pytorch). The models need torch, transformers and, for ort, onnxscript.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import sys
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks import peers, references, report
from benchmarks.workloads import GROUPS, Array, Workload


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    known = [*GROUPS, *(workload.name for group in GROUPS.values() for workload in group)]
    parser.add_argument("names", nargs="*", help=f"default: all of {', '.join(known)}")
    parser.add_argument("--peer", action="append", choices=peers.TITLES, help="default: all")
    parser.add_argument(
        "--programs",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="holds NAME.mlir, to compile in place of our own text; the models need it",
    )
    parser.add_argument("--small", action="store_true", help="a dry run at tiny sizes")
    parser.add_argument("--dispatches", action="store_true", help="print each of our dispatches")
    parser.add_argument("-o", dest="out", type=Path, default=Path("build/benchmarks"))
    flags = parser.parse_args()
    if unknown := sorted(set(flags.names) - set(known)):
        parser.error(f"there is no workload {unknown[0]}")
    return flags


def chosen(flags: argparse.Namespace) -> list[Workload]:
    return [
        workload.small() if flags.small else workload
        for group, workloads in GROUPS.items()
        for workload in workloads
        if not flags.names or group in flags.names or workload.name in flags.names
    ]


def judged(timings: list[peers.Timing], wanted: Array) -> dict[str, Any]:
    errors = {timing.way: references.error(timing.result, wanted) for timing in timings}
    right = [timing for timing in timings if errors[timing.way] < references.TOLERANCE]
    if not right:
        return {"failure": f"wrong result: errors {errors}"}
    best = min(right, key=lambda timing: timing.microseconds)
    cell = {"microseconds": best.microseconds, "way": best.way, "error": errors[best.way]}
    return {**cell, "device": best.device, **best.details}


def log(name: str, peer: str, cell: dict[str, Any], dispatches: bool) -> None:
    lines = [cell.get("failure") or f"{cell['microseconds']:.1f} us ({cell['way']})"]
    lines += [
        "  {gpu_us:9.1f} us {gflops:8.0f} GFLOP/s {gbps:6.0f} GB/s  {kernel}:{line}".format(**each)
        for each in cell.get("dispatches", [])
        if dispatches
    ]
    print(f"{name} on {peer}:", "\n".join(lines), file=sys.stderr, flush=True)


def main() -> int:
    flags = parse_flags()
    flags.out.mkdir(parents=True, exist_ok=True)
    context = multiprocessing.get_context("spawn")
    processes = {peer: ProcessPoolExecutor(1, context) for peer in flags.peer or peers.TITLES}
    results: report.Results = {}
    for workload in chosen(flags):
        job = peers.Job(workload, flags.programs, samples=1 if flags.small else 9)
        wanted, row = references.expected(workload), results.setdefault(workload.name, {})
        for peer, process in processes.items():
            try:
                row[peer] = judged(process.submit(peers.run, peer, job).result(), wanted)
            except Exception as error:
                row[peer] = {"failure": f"{type(error).__name__}: {error}"}
                if isinstance(error, BrokenExecutor):
                    processes[peer] = ProcessPoolExecutor(1, context)
            log(workload.name, peer, row[peer], flags.dispatches)
        # Written as it goes, so that a run cut short keeps what it has.
        (flags.out / "results.json").write_text(json.dumps(results, indent=1), "utf-8")
    for process in processes.values():
        process.shutdown()
    (flags.out / "performance.svg").write_text(report.chart(results), "utf-8")
    print(report.table(results))
    return int(any("failure" in cell for row in results.values() for cell in row.values()))


if __name__ == "__main__":
    sys.exit(main())
