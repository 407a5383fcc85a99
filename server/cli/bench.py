from __future__ import annotations

import json
from argparse import Namespace
from dataclasses import asdict

from compiler_bridge.timing import Measurement, measure
from server.cli.calling import prepared_call
from server.cli.source import Source


def command(flags: Namespace) -> None:
    with prepared_call(Source(flags.file), flags, missing="random") as (module, arguments):
        measurement = measure(module, arguments)
    print(json.dumps(asdict(measurement), indent=2) if flags.json else _report(measurement))


def _report(measurement: Measurement) -> str:
    clock = "timestamps" if measurement.clock == "gpu" else "the host's clock"
    width = max((len(each.kernel) for each in measurement.dispatches), default=0) + 6
    lines = [
        f"Adapter  {measurement.adapter}",
        f"GPU      {measurement.gpu_us:,.1f} us a call by {clock}, inputs on the device",
        f"Wall     {measurement.wall_us:,.1f} us a call, with upload and read-back",
        "",
        f"{'Kernel':{width}}{'Line':>6}{'Runs':>8}{'us':>14}{'GFLOP/s':>12}{'GB/s':>12}",
    ]
    lines += [
        f"{each.kernel:{width}}{each.line:>6}{each.runs:>8}"
        f"{each.gpu_us:>14,.1f}{each.gflops:>12,.1f}{each.gbps:>12,.1f}"
        for each in measurement.dispatches
    ]
    return "\n".join(lines)
