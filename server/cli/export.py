"""Writes a folder that runs a program alone. `static/src/export.ts` zips the same files."""

from __future__ import annotations

import base64
import json
import re
import zlib
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from compiler_bridge.program.format import Program
from compiler_bridge.runtime import RunError
from compiler_bridge.runtime.elements import NIBBLES, OWN_DTYPES, Array, to_stored
from compiler_bridge.runtime.weights import Checkpoint, Weights
from server.cli.flags import compile_options
from server.cli.source import Source
from server.resources import STATIC

EXPORT_VERSION = 2
SHARD_BYTES = 2**24
_ALIGNMENT = 16
"""Each constant starts at a multiple of this, so no shard ends inside an element."""
_MOST_EMBEDDED_SHARDS = 4
_MANIFEST = "program.json"
_FIXED = ("index.js", "index.html", "example.js", "package.json", "embedded/none.js")
_GENERATED = ("kernels/[0-9]*_*.wgsl", "weights/[0-9]*-*.bin", "embedded/[0-9]*.js", "weights.bin")


def command(flags: Namespace) -> None:
    source = Source(flags.file)
    program = source.compile(**compile_options(flags, program_version=2))
    try:
        write_folder(program, flags.out, flags.weights)
    except RunError as error:
        raise source.failure(error.message) from error


def write_folder(program: Program, folder: Path, weights: Weights | None = None) -> None:
    """Replaces an earlier export in `folder`, and nobody else's files."""
    checkpoint = Checkpoint(weights)
    elements = [(checkpoint.chunks(each), each["dtype"]) for each in program.constants]
    texts = _text_files(program)
    _clear(folder, [*texts, _MANIFEST, "files.js", "embedded/index.js"])

    def write(name: str, content: bytes) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)

    # An export that is cut short is still known as one, and so can be written again.
    write(_MANIFEST, b'{"export_version":null}')
    shards = []
    for number, shard in enumerate(_shards(elements)):
        shards.append(
            {"file": f"weights/{number}-{zlib.crc32(shard):08x}.bin", "bytes": len(shard)}
        )
        write(str(shards[-1]["file"]), shard)
    for name, text in (texts | {_MANIFEST: _manifest(program, shards)}).items():
        write(name, text.encode(errors="replace"))
    names = [_MANIFEST, *(str(shard["file"]) for shard in shards)]
    write("files.js", _table(names, 'new URL("./{name}", import.meta.url)'))
    embedded = names if len(shards) <= _MOST_EMBEDDED_SHARDS else [_MANIFEST]
    write("embedded/index.js", _table(embedded, 'import("./{number}.js")'))
    for number, name in enumerate(embedded):
        encoded = base64.b64encode((folder / name).read_bytes())
        write(f"embedded/{number}.js", b'export default "%s";\n' % encoded)


def _clear(folder: Path, names: Iterable[str]) -> None:
    manifest = folder / _MANIFEST
    if manifest.is_file() and manifest.read_bytes().startswith(b'{"export_version":'):
        for stale in [path for pattern in _GENERATED for path in folder.glob(pattern)]:
            stale.unlink()
        if not manifest.read_bytes().startswith(b'{"export_version":1,'):
            return
        # The first version wrote none of these, so they are the user's.
        names = ("package.json", "files.js")
    if taken := [name for name in names if (folder / name).exists()]:
        raise FileExistsError(f"{folder / taken[0]} is not from an export; choose another folder")


def _shards(constants: Iterable[tuple[Iterator[Array], str]]) -> Iterator[bytes]:
    pending = bytearray()
    for chunks, dtype in constants:
        for chunk in chunks:
            with np.errstate(over="ignore"):
                own = np.ascontiguousarray(chunk, OWN_DTYPES[dtype])
            pending += (to_stored(own, dtype, "packed") if dtype in NIBBLES else own).tobytes()
            while len(pending) >= SHARD_BYTES:
                yield bytes(pending[:SHARD_BYTES])
                del pending[:SHARD_BYTES]
        pending += bytes(-len(pending) % _ALIGNMENT)
    if pending:
        yield bytes(pending)


def _table(names: Iterable[str], expression: str) -> bytes:
    rows = [
        f'  "{name}": () => {expression.format(name=name, number=number)},\n'
        for number, name in enumerate(names)
    ]
    return f"export default {{\n{''.join(rows)}}};\n".encode()


def _manifest(program: Program, shards: list[Any]) -> str:
    stripped = replace(program, constants=[]).to_json()
    stripped["constants"] = [
        {key: value for key, value in constant.items() if key not in ("shape", "start")}
        | {"data": None, "resource": str(k)}
        for k, constant in enumerate(program.constants)
    ]
    manifest = {"export_version": EXPORT_VERSION, "program": stripped, "shards": shards}
    return json.dumps(manifest, separators=(",", ":"))


def _text_files(program: Program) -> dict[str, str]:
    types = (STATIC / "export/index.d.ts").read_text("utf-8")
    signatures = "".join(
        f"  {json.dumps(function['function'], ensure_ascii=False)}: {{\n"
        f"    inputs: {_tuple_type(function['inputs'])};\n"
        f"    outputs: {_tuple_type(function['outputs'])};\n  }};\n"
        for function in program.functions
    )
    types = types.replace("  main: { inputs: Tensor[]; outputs: Tensor[] };\n", signatures)
    first = json.dumps(program.function, ensure_ascii=False)
    kernels = {
        f"kernels/{k}_{re.sub(r'[^A-Za-z0-9]+', '_', kernel['name'])[:60]}.wgsl": kernel["wgsl"]
        for k, kernel in enumerate(program.kernels)
    }
    return kernels | {
        "index.d.ts": types.replace('First = "main"', f"First = {first}"),
        "runtime.js": (STATIC / "runtime.js").read_text("utf-8"),
        **{name: (STATIC / "export" / Path(name).name).read_text("utf-8") for name in _FIXED},
    }


def _tuple_type(tensors: Iterable[Mapping[str, Any]]) -> str:
    members = []
    for tensor in tensors:
        shape = ", ".join(str(n) if isinstance(n, int) else "?" for n in tensor["shape"])
        members.append(f'      Tensor<"{tensor["dtype"]}">, // shape [{shape}]\n')
    return f"[\n{''.join(members)}    ]"
