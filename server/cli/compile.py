from __future__ import annotations

import json
import sys
from argparse import Namespace
from typing import TextIO

from compiler_bridge.program.format import Program
from server.cli.flags import compile_options
from server.cli.source import Source


def command(flags: Namespace) -> None:
    program = Source(flags.file).compile(**compile_options(flags))
    write = _write_json if flags.emit == "json" else _write_wgsl
    if flags.out == "-":
        write(program, sys.stdout)
    else:
        with open(flags.out, "w", encoding="utf-8") as file:
            write(program, file)


def _write_json(program: Program, file: TextIO) -> None:
    json.dump(program.to_json(), file)
    file.write("\n")


def _write_wgsl(program: Program, file: TextIO) -> None:
    kernels = program.kernels
    if not kernels:
        file.write("// This function needs no kernel.\n")
    for number, kernel in enumerate(kernels, 1):
        if len(kernels) > 1:
            gap = "\n" if number > 1 else ""
            file.write(f"{gap}// ===== Shader {number} of {len(kernels)} =====\n")
        file.write(kernel["wgsl"].rstrip("\n") + "\n")
