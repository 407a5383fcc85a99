"""Ops whose syntax spells out ranges, layouts and dimension numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from compiler_bridge.reader.parser import Draft, Parser
from compiler_bridge.reader.syntax import functional

# For each tensor of a convolution, the letters of its layout that are not spatial.
_LAYOUT_LETTERS = {
    "input": {"b": "batch", "f": "feature"},
    "kernel": {"i": "input_feature", "o": "output_feature"},
    "output": {"b": "batch", "f": "feature"},
}
_RAW_LAYOUT = [
    f"{tensor}_{field}"
    for tensor, letters in _LAYOUT_LETTERS.items()
    for field in (*(f"{name}_dimension" for name in letters.values()), "spatial_dimensions")
]
DOT_FIELDS = """
    lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions
    rhs_contracting_dimensions
"""
_WINDOW_NAMES = {
    "stride": "window_strides",
    "pad": "padding",
    "lhs_dilate": "lhs_dilation",
    "rhs_dilate": "rhs_dilation",
    "reverse": "window_reversal",
}


def slice_ranges(p: Parser, op: Draft) -> None:
    """`%a [0:4, 1:7:2]`"""

    def one_range() -> tuple[int, int, int]:
        start = p.integer()
        p.expect(":")
        return start, p.integer(), p.integer() if p.accept(":") else 1

    op.operands = [p.operand()]
    ranges = p.listed("[", one_range)
    for position, name in enumerate(("start_indices", "limit_indices", "strides")):
        op.attrs[name] = [entries[position] for entries in ranges]
    functional(p, op)


def dot_general(p: Parser, op: Draft) -> None:
    """`%a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [...]`"""
    op.operands = p.operands()
    numbers = op.attrs["dot_dimension_numbers"] = {}
    while p.accept(","):
        word = p.keyword("batching_dims", "contracting_dims", "precision", "algorithm")
        p.expect("=")
        if word.endswith("_dims"):
            kind = word.removesuffix("_dims")
            numbers[f"lhs_{kind}_dimensions"] = p.integers()
            p.expect("x")
            numbers[f"rhs_{kind}_dimensions"] = p.integers()
        else:
            op.attrs["precision_config" if word == "precision" else word] = p.plain()
    functional(p, op)


def _layout(p: Parser, tensor: str) -> dict[str, Any]:
    """`[b, 0, 1, f]`, as the fields of the attribute's raw form."""
    start, letters = p.start, _LAYOUT_LETTERS[tensor]
    entries = p.listed("[", lambda: p.integer() if p.at_number() else p.keyword(*letters))
    spatial = range(len(entries) - 2)
    if len(entries) < 2 or set(entries) != {*letters, *spatial}:
        wanted = f"{' and '.join(letters)}, and the spatial dimensions from 0"
        p.fail(f"the {tensor}'s layout must name {wanted}, each once", start)
    fields: dict[str, Any] = {f"{tensor}_spatial_dimensions": [entries.index(k) for k in spatial]}
    return fields | {f"{tensor}_{name}_dimension": entries.index(c) for c, name in letters.items()}


def _layouts(p: Parser) -> dict[str, Any]:
    """`[b, 0, f]x[0, i, o]->[b, 0, f]`"""
    numbers = _layout(p, "input")
    p.expect("x")
    numbers |= _layout(p, "kernel")
    p.expect("->")
    return numbers | _layout(p, "output")


def _fields(p: Parser, names: Sequence[str]) -> dict[str, Any]:
    """`name = [0], name = 1`, and perhaps a last comma."""
    fields = {}
    while p.token != ">":
        name = p.keyword(*names)
        p.expect("=")
        fields[name] = p.plain()
        if not p.accept(","):
            break
    return fields


def struct(names: str) -> Callable[[Parser], dict[str, Any]]:
    """`<name = value, ...>`. A misspelt name would read as an empty list, so it is an error."""

    def attribute(p: Parser) -> dict[str, Any]:
        p.expect("<")
        fields = _fields(p, names.split())
        p.expect(">")
        return fields

    return attribute


def convolution_attribute(p: Parser) -> dict[str, Any]:
    """`<[b, 0, f]x[0, i, o]->[b, 0, f]>`, or `<raw input_batch_dimension = 0, ...>`"""
    p.expect("<")
    numbers = _fields(p, _RAW_LAYOUT) if p.accept("raw") else _layouts(p)
    p.expect(">")
    return numbers


def convolution(p: Parser, op: Draft) -> None:
    """`(%a, %b) dim_numbers = layouts, window = {stride = [2], pad = [[1, 1]]}`"""

    def window_entry() -> None:
        name = _WINDOW_NAMES[p.keyword(*_WINDOW_NAMES)]
        p.expect("=")
        if name == "padding":
            op.attrs[name] = [amount for pair in p.listed("[", p.integers) for amount in pair]
        else:
            op.attrs[name] = p.plain()

    op.operands = p.listed("(", p.operand)
    p.expect("dim_numbers", "=")
    op.attrs["dimension_numbers"] = _layouts(p)
    p.expect(",", "window", "=")
    p.listed("{", window_entry)
    functional(p, op)
