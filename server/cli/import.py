"""Converts a model from another format, and puts its weights in a file beside it."""

from __future__ import annotations

import shlex
from argparse import Namespace

from compiler_bridge.extras import MissingExtra
from compiler_bridge.importers.formats import recognise
from compiler_bridge.importers.weightless import without_weights
from server.cli.source import Failure, printable

_LONGEST_REASON = 2000


def command(flags: Namespace) -> None:
    from safetensors.numpy import save_file

    file, weights_file = flags.file, flags.out.with_suffix(".safetensors")
    if file.resolve() in (flags.out.resolve(), weights_file.resolve()) or flags.out == weights_file:
        raise Failure(f"{file}: error: -o must name a new .mlir file")
    data = file.read_bytes()
    found = recognise(file.name, data)
    if found is None and b"func" not in data[: data.find(b"\0") % (len(data) + 1)]:
        raise Failure(
            f"{file}: error: this is not .onnx, .pt2, MLIR text, MLIR bytecode "
            "or a jax.export artifact"
        )
    try:
        source = found.to_text(file, flags.input_type) if found else data.decode("utf-8-sig")
    except MissingExtra as error:
        raise Failure(f"{file}: error: {error}") from error
    except Exception as error:
        reason = printable(str(error)[:_LONGEST_REASON])
        raise Failure(f"{file}: error: it cannot be converted: {reason}") from error
    text, weights = without_weights(source.replace("\r\n", "\n"))
    flags.out.parent.mkdir(parents=True, exist_ok=True)
    save_file(weights, weights_file)
    flags.out.write_text(text, "utf-8")
    words = ["mlir-webgpu", "run", str(flags.out), "--weights", str(weights_file)]
    print(f"Wrote {flags.out} and {weights_file}. To run it: {shlex.join(words)} --input ...")
