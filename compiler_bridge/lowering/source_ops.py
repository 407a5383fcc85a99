"""What is checked of every source op, whatever its rule: its operands, and its attributes.

An attribute that changes an op's meaning must never be dropped in silence. So a rule's reads are
watched, and each attribute that it neither reads nor finds listed as harmless gets a warning.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from xdsl.ir import SSAValue

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op
from compiler_bridge.lowering.memory.buffers import Memref

# In any dialect these only permit optimizations, repeat what the operands say, or label the op.
_HARMLESS = frozenset(
    (
        *("fastmath", "overflowFlags", "exact", "isExact", "nneg", "nonNeg"),
        *("operandSegmentSizes", "name"),
    )
)


class WatchedAttributes(dict[str, Any]):
    """Notes which names are asked for, here and in the dictionaries that it holds."""

    def __init__(self, attrs: Mapping[str, Any]) -> None:
        super().__init__(
            (name, WatchedAttributes(value) if isinstance(value, dict) else value)
            for name, value in attrs.items()
        )
        self._read: set[object] = set()

    def __getitem__(self, name: str) -> Any:
        self._read.add(name)
        return super().__getitem__(name)

    def __missing__(self, name: str) -> Any:
        raise Refusal(f"the attribute `{name}` is missing")

    def __contains__(self, name: object) -> bool:
        self._read.add(name)
        return super().__contains__(name)

    def get(self, name: str, default: Any = None) -> Any:
        self._read.add(name)
        return super().get(name, default)

    def ignored(self, harmless: Collection[str]) -> Iterator[str]:
        """By MLIR's rules, a name with a dialect's prefix is a hint that may be discarded."""
        for name, value in self.items():
            if name in harmless or name in _HARMLESS or "." in name or name.startswith("_"):
                continue
            if name not in self._read:
                yield name
            elif isinstance(value, WatchedAttributes):
                yield from (f"{name}.{inner}" for inner in value.ignored(harmless))


@cache
def _arity(rule: Callable[..., Any]) -> tuple[int, float]:
    """The fewest and the most operands that a rule takes after the builder and the op."""
    parameters = inspect.signature(rule).parameters.values()
    named = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)][2:]
    is_open = any(p.kind is p.VAR_POSITIONAL for p in parameters)
    # A flag with a default, such as `unsigned=False`, is no operand.
    optional = sum(p.default is None for p in named)
    fewest = sum(p.default is p.empty for p in named)
    return fewest, math.inf if is_open else fewest + optional


@cache
def _annotations(rule: Callable[..., Any]) -> list[object]:
    parameters = list(inspect.signature(rule).parameters.values())[2:]
    return [p.annotation for p in parameters if p.kind is not p.KEYWORD_ONLY] or [None]


def check_operands(
    rule: Callable[..., Any], op: Op, operands: Sequence[Any], *, on_tuples: bool
) -> None:
    """A rule takes a memref only where its parameter is annotated `Memref` or `Any`."""
    kinds = _annotations(rule)
    for k, (x, source) in enumerate(zip(operands, op.inputs, strict=True)):
        kind = kinds[min(k, len(kinds) - 1)]
        if isinstance(x, Memref) and kind in ("Memref", "Any"):
            continue
        if kind == "Memref":
            raise Refusal(f"expected a memref, but found {source.type}")
        if x is None or isinstance(x, Memref) or not (on_tuples or isinstance(x, SSAValue)):
            raise Refusal(f"expected a tensor or a scalar, but found {source.type}")
    (fewest, most), count = _arity(rule), len(operands)
    if count < fewest:
        raise Refusal(
            f"expected {'at least ' * (most > fewest)}{fewest} operands, but found {count}"
        )
    if count > most:
        raise Refusal(f"expected {'at most ' * (most > fewest)}{most} operands, but found {count}")
