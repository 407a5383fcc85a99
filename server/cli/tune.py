from __future__ import annotations

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from compiler_bridge import compile_mlir
from compiler_bridge.program.format import Program
from compiler_bridge.runtime import load
from compiler_bridge.runtime.device import default_device
from compiler_bridge.timing.tuner import Outcome, Tuner
from compiler_bridge.tuning import VERSION, Tuning
from server.cli.calling import call_options
from server.cli.source import Failure, Source


def command(flags: Namespace) -> None:
    source = Source(flags.file)
    with call_options(source, flags, missing="random") as (options, arguments):
        adapter = default_device().adapter.summary
        kept = _earlier_winners(flags.out, adapter)

        def compile(tuning: dict[str, Any]) -> Program:
            options["tuning"] = tuning
            with source.reporting():
                return compile_mlir(source.text, **options)

        tuner = Tuner(compile, lambda program: load(program, weights=flags.weights), arguments)
        try:
            for trial in tuner.trials():
                print(
                    f"Trial {trial} of {tuner.count}: {_gain(tuner):.2f}x so far", file=sys.stderr
                )
        except KeyboardInterrupt:
            print("Stopped. Checking what has been found so far.", file=sys.stderr)
        outcome = tuner.finish()
    kernels = {key: label for key, label in kept.items() if key not in tuner.defaults}
    content = {
        "version": VERSION,
        "adapter": adapter,
        "profile": options["target"].profile,
        "kernels": kernels | outcome.kernels,
    }
    flags.out.write_text(json.dumps(content, indent=2) + "\n", "utf-8")
    print(_report(tuner, outcome, adapter))


def _earlier_winners(file: Path, adapter: str) -> dict[str, str]:
    """One file gathers the winners of many programs, for one adapter."""
    if not file.exists():
        return {}
    try:
        content = json.loads(file.read_bytes())
        kernels = Tuning.from_json(content).kernels
    except ValueError as error:
        raise Failure(f"{file}: error: this is not a tuning file; choose another") from error
    if content.get("adapter") != adapter:
        raise Failure(f"{file}: error: this is the tuning of another adapter; choose another file")
    return dict(kernels)


def _gain(tuner: Tuner) -> float:
    before, after = (sum(x.microseconds for x in y.values()) for y in (tuner.defaults, tuner.best))
    return before / max(after, 1e-9)


def _report(tuner: Tuner, outcome: Outcome, adapter: str) -> str:
    lines = [f"Adapter  {adapter}"]
    for key, default in tuner.defaults.items():
        chosen = tuner.best[key] if key in outcome.kernels else default
        rejected = f" ({tuner.rejected[key]} rejected)" * bool(tuner.rejected[key])
        times = f"{default.microseconds:,.1f} -> {chosen.microseconds:,.1f} us"
        lines.append(f"{default.name}  {times}  {chosen.candidate}{rejected}")
    gain = outcome.before_us / max(outcome.after_us, 1e-9)
    lines.append(f"A call   {outcome.before_us:,.1f} -> {outcome.after_us:,.1f} us, {gain:.2f}x")
    return "\n".join(lines)
