from __future__ import annotations

from argparse import Namespace

from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import PASS_NAMES, run_passes
from server.cli.flags import compile_options
from server.cli.source import Failure, Source


def command(flags: Namespace) -> None:
    names = list(PASS_NAMES)
    if flags.passes is not None:
        names = ",".join(flags.passes).replace(",", " ").split()
    for name in names:
        if name not in PASS_NAMES:
            known = ", ".join(dict.fromkeys(PASS_NAMES))
            raise Failure(f"mlir-webgpu: error: there is no pass {name!r}; the passes are {known}")
    source, compilation = Source(flags.file), Compilation(**compile_options(flags))
    with source.reporting():
        stages = run_passes(source.text, names, compilation)
    source.warn(compilation.warnings)
    for stage in stages if flags.print_after_all else stages[-1:]:
        if flags.print_after_all:
            print(f"// ===== After {stage['name']} =====")
        print(stage["ir"].rstrip("\n"))
