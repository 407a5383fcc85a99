"""Numbers, strings and attributes, as MLIR spells them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from xdsl.ir.affine import AffineBinaryOpExpr, AffineBinaryOpKind, AffineExpr, AffineMap

from compiler_bridge.ir.dense import Dense, Number, pack, representable
from compiler_bridge.ir.types import Type, is_complex, is_float, part_dtype

_LARGEST_SHOWN = 64
_BARE = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_UNPRINTABLE = re.compile(r'[^ -~]|["\\]')


def string(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        return "".join(f"\\{byte:02X}" for byte in match[0].encode(errors="replace"))

    return f'"{_UNPRINTABLE.sub(escaped, text)}"'


def identifier(name: str) -> str:
    return name if _BARE.fullmatch(name) else string(name)


def number(value: Number, dtype: str) -> str:
    """A float has the fewest digits that read back the same, or its bits if it is not finite."""
    if is_complex(dtype):
        part = part_dtype(dtype)
        return f"({number(value.real, part)}, {number(value.imag, part)})"
    if not is_float(dtype):
        return ("true" if value else "false") if dtype == "i1" else str(value)
    exact = representable(value, dtype)
    if not math.isfinite(exact):
        return "0x" + pack(exact, dtype)[::-1].hex().upper()
    candidates = (float(f"{exact:.{digits}e}") for digits in range(17))
    text = repr(next(short for short in candidates if representable(short, dtype) == exact))
    return text if "." in text else text.replace("e", ".0e")


def elements(dense: Dense) -> str:
    """`dense<...>`, without its type. A large constant's elements are left out."""
    if dense.resource is not None and dense.data is None:
        return f"dense_resource<{identifier(dense.resource)}>"
    if dense.is_splat:
        return f"dense<{number(dense.at(0), dense.dtype)}>"
    if dense.data is None or dense.count > _LARGEST_SHOWN:
        return "dense_resource<__elided__>"
    rows = [number(value, dense.dtype) for value in dense.values()]
    for extent in reversed(dense.shape if rows else ()):
        rows = [f"[{', '.join(rows[k : k + extent])}]" for k in range(0, len(rows), extent)]
    return f"dense<{''.join(rows)}>"


def types(members: Iterable[Type]) -> str:
    return ", ".join(map(str, members))


def result_types(members: list[Type]) -> str:
    return str(members[0]) if len(members) == 1 else f"({types(members)})"


def _affine(expression: AffineExpr, within_product: bool = False) -> str:
    if not isinstance(expression, AffineBinaryOpExpr):
        return str(expression)
    is_sum = expression.kind == AffineBinaryOpKind.Add
    left, right = (_affine(side, not is_sum) for side in (expression.lhs, expression.rhs))
    text = f"{left} {expression.kind.get_token()} {right}"
    return f"({text})" if within_product else text


def _affine_map(map: AffineMap) -> str:
    dimensions = ", ".join(f"d{k}" for k in range(map.num_dims))
    symbols = ", ".join(f"s{k}" for k in range(map.num_symbols))
    inputs = f"({dimensions})[{symbols}]" if symbols else f"({dimensions})"
    return f"affine_map<{inputs} -> ({', '.join(_affine(result) for result in map.results)})>"


def dictionary(entries: Mapping[str, Any]) -> str:
    pairs = (f"{identifier(name)} = {attribute(value)}" for name, value in entries.items())
    return f"{{{', '.join(pairs)}}}"


def attribute(value: Any) -> str:
    if isinstance(value, bool):
        return number(value, "i1")
    if isinstance(value, float):
        return number(value, "f64") + ("" if math.isfinite(value) else " : f64")
    if isinstance(value, str):
        return string(value)
    if isinstance(value, Dense):
        return f"{elements(value)} : {Type('tensor', value.dtype, value.shape)}"
    if isinstance(value, AffineMap):
        return _affine_map(value)
    if isinstance(value, dict):
        return dictionary(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(attribute, value))}]"
    return "unit" if value is None else str(value)
