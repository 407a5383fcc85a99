from __future__ import annotations

from argparse import Namespace

from compiler_bridge import CompileError
from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import pass_name, run_passes
from compiler_bridge.tuning import Tuning
from server.cli.flags import compile_options
from server.cli.source import Failure, Source


def command(flags: Namespace) -> None:
    names = None if flags.passes is None else ",".join(flags.passes).replace(",", " ").split()
    try:
        for name in names or ():
            pass_name(name)
    except CompileError as error:
        raise Failure(f"mlir-webgpu: error: {error.diagnostics[0].message}") from None
    options = compile_options(flags)
    options["tuning"] = flags.tuning and Tuning.from_json(flags.tuning)
    source, compilation = Source(flags.file), Compilation(**options)
    with source.reporting():
        stages = run_passes(source.text, names, compilation)
    source.warn(compilation.warnings)
    for stage in stages if flags.print_after_all else stages[-1:]:
        if flags.print_after_all:
            print(f"// ===== After {stage['name']} =====")
        print(stage["ir"].rstrip("\n"))
