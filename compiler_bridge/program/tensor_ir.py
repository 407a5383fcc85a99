"""Writes a function of the tensor level as JSON, for the page's CPU engine to evaluate.

`static/src/cpu/ir.ts` has the types. Values, loops' variables and sizes are numbered together.
"""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import Any

from xdsl.ir import Block

from compiler_bridge.ir.core import Signature, bound_values, own_operands
from compiler_bridge.ir.dense import Dense, pack
from compiler_bridge.ir.index import Atom, Index, Var, linearize
from compiler_bridge.ir.ops import Op, Value, arguments, name_of, ops_of

VERSION = 1
_PLAIN_ATTRIBUTES = (
    "predicate",
    "kind",
    "space",
    "message",
    "exponent_bits",
    "mantissa_bits",
    "global",
    "globals",
)

Json = dict[str, Any]


def tensor_ir(function: Op) -> Json:
    signature: Signature = function.attrs["signature"]
    writer = _Writer()
    sizes = [
        {"id": writer.variable(var), "input": number, "axis": axis}
        for var, (number, axis) in signature.sizes.items()
    ]
    declared = len(signature.outputs) - function.attrs.get("logs", 0)
    body = writer.block(function.body)
    return {
        "version": VERSION,
        "inputs": [{"name": port.name, "dtype": port.dtype} for port in signature.inputs],
        "outputs": [{"dtype": port.dtype} for port in signature.outputs[:declared]],
        "formats": function.attrs.get("formats", []),
        "sizes": sizes,
        "constants": writer.constants,
        "values": writer.values,
        "body": body,
    }


class _Writer:
    def __init__(self) -> None:
        self.values: list[Json] = []
        self.constants: list[Json] = []
        self._ids: dict[Value | Var, int] = {}
        self._constant_ids: dict[object, int] = {}

    def variable(self, var: Var) -> int:
        self._ids[var] = len(self.values)
        self.values.append({"dtype": "i32", "shape": None})
        return self._ids[var]

    def _define(self, x: Value) -> int:
        entry: Json = {"dtype": x.type.dtype, "shape": None}
        if x.type.container != "scalar":
            entry |= {"shape": [self._index(n) for n in x.type.shape], "name": name_of(x)}
        self._ids[x] = len(self.values)
        self.values.append(entry)
        return self._ids[x]

    def _index(self, index: Index, bound: Mapping[Var, Value] | None = None) -> Any:
        def atom(atom: Atom) -> Any:
            if isinstance(atom, Var):
                return self._ids[(bound or {}).get(atom) or atom.value or atom]
            left, right = (self._index(side, bound) for side in (atom.left, atom.right))
            return {"operator": atom.operator, "left": left, "right": right}

        if isinstance(index, int):
            return index
        return [index.constant, *([factor, *map(atom, atoms)] for atoms, factor in index.terms)]

    def _constant(self, value: Any, dtype: str) -> int:
        if not isinstance(value, Dense):
            value = Dense(dtype, (), pack(value, dtype))
        key = (dtype, bytes(value.data)) if value.is_splat else value
        if key not in self._constant_ids:
            self._constant_ids[key] = len(self.constants)
            self.constants.append(
                {
                    "dtype": dtype,
                    "count": 1 if value.is_splat else value.count,
                    "data": None if value.data is None else base64.b64encode(value.data).decode(),
                    "resource": value.resource,
                }
            )
        return self._constant_ids[key]

    def block(self, block: Block) -> Json:
        *ops, end = ops_of(block)
        return {
            "arguments": [self._define(x) for x in arguments(block)],
            "ops": [self._op(op) for op in ops],
            "yields": [self._ids[x] for x in end.inputs],
        }

    def _op(self, op: Op) -> Json:
        attrs = op.attrs
        entry = {name: attrs[name] for name in _PLAIN_ATTRIBUTES if name in attrs}
        if "vars" in attrs:
            entry["vars"] = [
                {"extent": 0 if op.name == "core.for" else self._index(var.extent)}
                | {"id": self.variable(var)}
                for var in attrs["vars"]
            ]
        if "indices" in attrs:
            indices = attrs["indices"]
            flat = indices[0] if len(indices) == 1 else linearize(indices, op.inputs[0].type.shape)
            entry["index"] = self._index(flat, dict(bound_values(op)))
        elif op.name in ("core.repeat", "core.require"):
            entry["index"] = self._index(attrs["count" if op.name == "core.repeat" else "size"])
        elif "value" in attrs:
            entry["constant"] = self._constant(attrs["value"], op.result.type.dtype)
        return entry | {
            "name": op.name,
            "line": op.position.line,
            "operands": [self._ids[x] for x in own_operands(op)],
            "blocks": [self.block(block) for block in op.blocks],
            "results": [self._define(x) for x in op.outputs],
        }
