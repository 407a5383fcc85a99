"""Writes a folder that runs a program alone. `static/src/export.ts` zips the same files."""

from __future__ import annotations

import json
import re
from argparse import Namespace
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from compiler_bridge.program.format import Program
from server.cli.flags import compile_options
from server.cli.source import Source
from server.resources import STATIC

EXPORT_VERSION = 1
_MANIFEST = "program.json"
_FIXED = ("index.js", "index.html", "example.js")


def command(flags: Namespace) -> None:
    source = Source(flags.file)
    program = source.compile(**compile_options(flags))
    for constant in program.constants:
        if constant["data"] is None:
            raise source.failure(
                f"the weights of dense_resource<{constant['resource']}> are missing: "
                "export the model with its dialect_resources block"
            )
    write_folder(program, flags.out)


def write_folder(program: Program, folder: Path) -> None:
    """Replaces an earlier export in `folder`, and nobody else's files."""
    texts = _text_files(program)
    manifest = folder / _MANIFEST
    if manifest.is_file() and manifest.read_bytes().startswith(b'{"export_version":'):
        for stale in folder.glob("kernels/[0-9]*_*.wgsl"):
            stale.unlink()
    elif taken := [name for name in (*texts, "weights.bin") if (folder / name).exists()]:
        raise FileExistsError(f"{folder / taken[0]} is not from an export; choose another folder")
    (folder / "kernels").mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode(errors="replace"))
    with open(folder / "weights.bin", "wb") as weights:
        weights.writelines(constant["data"] or b"" for constant in program.constants)


def _text_files(program: Program) -> dict[str, str]:
    kernels = {
        f"kernels/{k}_{re.sub(r'[^A-Za-z0-9]+', '_', kernel['name'])[:60]}.wgsl": kernel
        for k, kernel in enumerate(program.kernels)
    }
    stripped = {
        **replace(program, constants=[]).to_json(),
        "kernels": [{**kernel, "wgsl": name} for name, kernel in kernels.items()],
        "constants": [
            {**constant, "data": None, "resource": str(k)}
            for k, constant in enumerate(program.constants)
        ],
    }
    manifest = {"export_version": EXPORT_VERSION, "program": stripped}
    types = (STATIC / "export/index.d.ts").read_text("utf-8")
    types = types.replace("Inputs = Tensor[]", f"Inputs = {_tuple_type(program.inputs)}")
    types = types.replace("Outputs = Tensor[]", f"Outputs = {_tuple_type(program.outputs)}")
    return {
        _MANIFEST: json.dumps(manifest, separators=(",", ":")),
        "index.d.ts": types,
        "runtime.js": (STATIC / "runtime.js").read_text("utf-8"),
        **{name: (STATIC / "export" / name).read_text("utf-8") for name in _FIXED},
        **{name: kernel["wgsl"] for name, kernel in kernels.items()},
    }


def _tuple_type(tensors: Iterable[Mapping[str, Any]]) -> str:
    members = []
    for tensor in tensors:
        shape = ", ".join(str(n) if isinstance(n, int) else "?" for n in tensor["shape"])
        members.append(f'  Tensor<"{tensor["dtype"]}">, // shape [{shape}]\n')
    return f"[\n{''.join(members)}]"
