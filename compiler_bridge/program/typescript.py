"""The Program's format as TypeScript types.

`python -m compiler_bridge.program.typescript > static/runtime/program.ts`
"""

from __future__ import annotations

import ast
import json
from pathlib import Path

_HEADER = "// Generated from compiler_bridge/program/format.py, which says what each field means.\n"
_NAMES = {
    "int": "number",
    "str": "string",
    "bool": "boolean",
    "Any": "unknown",
    # JSON holds bytes as base64.
    "bytes": "string",
    "memoryview": "string",
    # In JavaScript the first is a builtin, and a tensor is a value.
    "Function": "ProgramFunction",
    "Tensor": "StoredTensor",
}
_SIZE = 'number | ["size", number] | ["+" | "*" | "min" | "max" | "//" | "%", Size, Size]'
_NOT_IN_JSON = ("diagnostics", "stages")


def _type(node: ast.expr) -> str:
    match node:
        case ast.Constant(value):
            return json.dumps(value)
        case ast.Name(name):
            return _NAMES.get(name, name)
        case ast.BinOp(left, _, right):
            return " | ".join(dict.fromkeys([*_type(left).split(" | "), _type(right)]))
        case ast.Subscript(ast.Name("Literal"), ast.Tuple(members)):
            return " | ".join(map(_type, members))
        case ast.Subscript(ast.Name("Literal" | "NotRequired"), inner):
            return _type(inner)
        case ast.Subscript(ast.Name("list"), inner):
            return f"({_type(inner)})[]" if " | " in _type(inner) else f"{_type(inner)}[]"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, value])):
            return f"Record<{_type(key)}, {_type(value)}>"
    raise TypeError(f"{ast.unparse(node)} has no TypeScript form")


def _interface(node: ast.ClassDef) -> str:
    lines = [f"export interface {_NAMES.get(node.name, node.name)} {{"]
    for field in node.body:
        if isinstance(field, ast.AnnAssign) and ast.unparse(field.target) not in _NOT_IN_JSON:
            name = ast.unparse(field.target)
            is_optional = ast.unparse(field.annotation).startswith("NotRequired") or (
                field.value is not None and name != "version"
            )
            lines.append(f"  {name}{'?' * is_optional}: {_type(field.annotation)};")
    return "\n".join([*lines, "}\n"])


def typescript() -> str:
    parts = [_HEADER]
    sources = (Path(__file__).with_name(name).read_bytes() for name in ("format.py", "printing.py"))
    for node in (node for source in sources for node in ast.parse(source).body):
        match node:
            case ast.ClassDef():
                parts.append(_interface(node))
            case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                parts.append(f"export type {name} = {_SIZE if name == 'Size' else _type(value)};\n")
    return "\n".join(parts)


if __name__ == "__main__":
    print(typescript(), end="")
