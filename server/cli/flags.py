"""The subcommands and their flags. Subcommand NAME is `command` in `server/cli/NAME.py`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from compiler_bridge.limits import Limits
from compiler_bridge.profiles import PROFILES
from compiler_bridge.target import FEATURES, Target
from compiler_bridge.tuning import Tuning
from server.settings import add_flags, add_limit_flags

_VALUE_FLAGS = ("--input", "--expected_output", "--expected-output")


class _Version(argparse.Action):
    """argparse's own action needs the version up front, which would slow every command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(parser.prog, version("mlir-webgpu"))
        parser.exit()


def parse_flags(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="mlir-webgpu", description="Compile MLIR to WGSL and run it on WebGPU."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, meaning: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=meaning, description=meaning)

    add_flags(add("serve", "serve the playground"))

    compile_ = _compiling(add("compile", "print a function's WGSL, or its whole Program"))
    _input_types(compile_)
    compile_.add_argument("--emit", choices=("wgsl", "json"), default="wgsl")
    compile_.add_argument("-o", dest="out", default="-", help="a file to write, not to print")

    run = _compiling(add("run", "run a function and print its results"))
    _repeated(run, "--input", "V", "an argument, such as 2x2xf32=1,2,3,4 or @x.npy")
    run.add_argument(
        *_VALUE_FLAGS[1:],
        action="append",
        default=[],
        metavar="V",
        help="a value to compare a result with; one for each result",
    )
    for tolerance in ("--atol", "--rtol"):
        run.add_argument(tolerance, type=float, help="default: 1e-4; f16: 1e-3; bf16: 1e-2")
    _repeated(run, "--output", "@OUT.npy", "a file for the next result, or - to print it")

    opt = _compiling(add("opt", "run passes and print the IR"))
    _input_types(opt)
    opt.add_argument(
        "-p", "--passes", action="append", metavar="PASS,PASS", help="default: the whole pipeline"
    )
    opt.add_argument("--print-after-all", action="store_true", help="print every stage")

    bench = _compiling(add("bench", "time a function, and each of its dispatches"))
    _repeated(bench, "--input", "V", "an argument; those left out are random")
    bench.add_argument("--json", action="store_true", help="print JSON, not a table")

    tune = _compiling(add("tune", "time each heavy kernel's schedules, and keep the fastest"))
    _repeated(tune, "--input", "V", "an argument; those left out are random")
    tune.add_argument("-o", dest="out", type=Path, required=True, metavar="TUNING.json")

    export = _compiling(add("export", "write a folder that runs a function in any web page"))
    _input_types(export)
    for loader in (run, bench, tune, export):
        meaning = "a safetensors file, or a folder of shards"
        loader.add_argument("--weights", type=Path, metavar="PATH", help=meaning)

    import_ = add("import", "convert a model to MLIR text, with its weights in a file beside it")
    formats = ".onnx, .pt2, the torch dialect, MLIR bytecode or a jax.export artifact"
    import_.add_argument("file", type=Path, metavar="FILE", help=formats)
    import_.add_argument("-o", dest="out", type=Path, required=True, metavar="MODEL.mlir")
    _repeated(import_, "--input-type", "T", "fixes an ONNX model's sizes; one for each argument")

    site = add("site", "write the playground as static files")
    site.add_argument(
        "--checkpoint", metavar="DIR", help="a folder with the language model, to copy"
    )
    for writer in (export, site):
        writer.add_argument("-o", dest="out", type=Path, required=True, metavar="DIR")
    return parser.parse_args(list(_joined(argv)))


def compile_options(
    flags: argparse.Namespace, program_version: int | None = None
) -> dict[str, Any]:
    """Keywords for `compile_mlir`, or for a `Compilation`. `program_version` is the default."""
    return {
        "function": flags.function,
        "input_types": getattr(flags, "input_type", None) or None,
        "target": Target(tuple(flags.feature), profile=named_profile(flags) or Target.profile),
        "program_version": flags.program_version or program_version,
        "tuning": flags.tuning,
        "functions": flags.functions,
        "parameters": flags.parameters,
        "donate": [int(each) if each.isdecimal() else each for each in flags.donate],
        "opt_level": flags.opt_level,
        "assume_finite": flags.assume_finite,
        "limits": Limits(**{limit.name: getattr(flags, limit.name) for limit in fields(Limits)}),
    }


def named_profile(flags: argparse.Namespace) -> str | None:
    """A tuning's winners are those of the kernels that its own profile gave."""
    tuned = (flags.tuning or {}).get("profile")
    return flags.profile or (tuned if tuned in list(PROFILES) else None)


def _compiling(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("file", metavar="FILE", help="MLIR text, or - for standard input")
    parser.add_argument("--function", metavar="F", help="default: main, or the only public one")
    group = parser.add_argument_group("compiler options")
    group.add_argument(
        "--opt-level", type=int, choices=(0, 1), default=1, help="0 gives plain, unfused kernels"
    )
    group.add_argument("--program-version", type=int, choices=(1, 2), help="the format to write")
    for flag, meaning in (
        ("--functions", "several functions that share weights and state"),
        ("--parameters", "names or glob patterns of arguments that come from the weights"),
        ("--donate", "names or positions of arguments whose memory a result may take"),
    ):
        group.add_argument(
            flag, action="extend", type=_listed, default=[], metavar="A,B", help=meaning
        )
    group.add_argument("--assume-finite", action="store_true", help="no NaN and no infinity")
    group.add_argument(
        "--feature", action="append", default=[], choices=FEATURES, help="one that kernels may use"
    )
    group.add_argument(
        "--profile", choices=PROFILES, help="default: the adapter's class to run, else discrete"
    )
    group.add_argument("--tuning", type=_tuning, metavar="FILE", help="what `tune` wrote")
    add_limit_flags(parser.add_argument_group("limits"))
    return parser


def _tuning(path: str) -> Any:
    try:
        content = json.loads(Path(path).read_bytes())
        Tuning.from_json(content)
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{path} is not a tuning file: {error}") from error
    return content


def _listed(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _input_types(parser: argparse.ArgumentParser) -> None:
    _repeated(parser, "--input-type", "T", "binds ? sizes, as in 2x3xf32; one for each argument")


def _repeated(parser: argparse.ArgumentParser, flag: str, metavar: str, meaning: str) -> None:
    parser.add_argument(flag, action="append", default=[], metavar=metavar, help=meaning)


def _joined(argv: Sequence[str]) -> Iterator[str]:
    """argparse would take the value in `--input -inf` for a flag."""
    words = iter(argv)
    for word in words:
        value = next(words, None) if word in _VALUE_FLAGS else None
        yield word if value is None else f"{word}={value}"
