"""The `vector` dialect. A vector lowers to a tensor of its shape."""

from __future__ import annotations

from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value, ops_of
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.vector import memory, reductions, values
from compiler_bridge.lowering.memory import printing
from compiler_bridge.lowering.operands import BOOLEAN, expect

HARMLESS = {"strides", "in_bounds", "alignment", "nontemporal"}

_MASKABLE = reductions.MASKABLE | memory.MASKABLE
_PUNCTUATION = {"newline": "\n", "comma": ", ", "open": "( ", "close": " )", "no_punctuation": ""}


def _mask(b: Lowering, op: Op, mask: Value, passthru: Value | None = None) -> Any:
    expect(BOOLEAN, mask)
    *masked, _ = ops_of(op.body)
    if len(masked) > 1 or (masked and masked[0].name not in _MASKABLE):
        raise Refusal(f"it must hold one of {', '.join(_MASKABLE)}")
    if not masked:
        results = b.inline(op.body, [])
    else:
        [inner] = masked
        found = _MASKABLE[inner.name](b, inner, *map(b.lowered, inner.inputs), mask=mask)
        results = list(found) if isinstance(found, list | tuple) else [found]
    return [b.select(mask, x, passthru) for x in results] if passthru else results


def _print(b: Lowering, op: Op, x: Value | None = None) -> None:
    punctuation = op.attrs.get("punctuation", "newline")
    if punctuation not in _PUNCTUATION:
        raise Refusal(f"the punctuation must be one of {', '.join(_PUNCTUATION)}")
    if "stringLiteral" in op.attrs:
        printing.emit(b, [str(op.attrs["stringLiteral"])])
    elif x is None:
        printing.emit(b, [_PUNCTUATION[punctuation]])
    else:
        type = op.inputs[0].type
        # A vector of rank 0 is printed as one of one element.
        value = b.reshape(x, [1]) if type.container == "vector" and not type.shape else x
        printing.emit(b, [printing.shown(value, type.dtype), _PUNCTUATION[punctuation]])


RULES: dict[str, Rule] = {
    **values.RULES,
    **reductions.RULES,
    **memory.RULES,
    "vector.mask": _mask,
    "vector.print": _print,
}
