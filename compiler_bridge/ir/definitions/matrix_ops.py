"""The ops of a GPU's matrix units. A subgroup holds a small matrix together, and no thread sees it.

Its dtype is such as `!kernel.left<16x16xf16>`, with rows before columns.
"""

from __future__ import annotations

import re
from functools import partial
from typing import NamedTuple

from compiler_bridge.ir.definitions.definition import (
    COUNT,
    FLAG,
    Definition,
    Effect,
    Invalid,
    Level,
    Place,
    require,
)
from compiler_bridge.ir.definitions.shapes import counts, has_dtype, same_types
from compiler_bridge.ir.ops import Op, Value, producer

_DTYPE = re.compile(r"!kernel\.(left|right|result)<(\d{1,3})x(\d{1,3})x(f16|f32|u?i8|u?i32)>")


class Matrix(NamedTuple):
    use: str
    rows: int
    columns: int
    element: str


def matrix_dtype(use: str, rows: int, columns: int, element: str) -> str:
    return f"!kernel.{use}<{rows}x{columns}x{element}>"


def matrix_of(dtype: str) -> Matrix | None:
    match = _DTYPE.fullmatch(dtype)
    return match and Matrix(match[1], int(match[2]), int(match[3]), match[4])


def _matrix(x: Value) -> Matrix:
    matrix = matrix_of(x.type.dtype)
    if matrix is None:
        raise Invalid(f"expected a matrix, but found {x.type}")
    return matrix


def _zero(op: Op) -> None:
    counts(op, 0, 1)
    _matrix(op.result)


def _access(op: Op) -> None:
    is_load = op.name == "kernel.matrix_load"
    counts(op, 2 if is_load else 3, int(is_load))
    alloc = producer(op.inputs[0])
    require(alloc and alloc.attrs.get("space") == "workgroup", "it needs workgroup memory")
    has_dtype(op.inputs[1], "i32", "its offset")
    _matrix(op.result if is_load else op.inputs[2])


def _multiply(op: Op) -> None:
    counts(op, 3, 1)
    left, right, total = map(_matrix, op.inputs)
    require((left.use, right.use, total.use) == ("left", "right", "result"), "its uses are wrong")
    sides = (left.rows, left.columns, right.columns)
    require(sides == (total.rows, right.rows, total.columns), "its shapes do not fit")
    same_types(op.outputs, op.inputs[2:], "it gives")


_matrix_op = partial(Definition, places=Place.THREAD, effect=Effect.READS, first=Level.SCHEDULED)

MATRIX_OPS: dict[str, Definition] = {
    "kernel.matrix_zero": _matrix_op("A matrix of zeros", "-> matrix", _zero),
    "kernel.matrix_load": _matrix_op(
        "The matrix whose lines start at an offset, `stride` of the memory's entries apart",
        "memory, i32 -> matrix",
        _access,
        attributes={"stride": COUNT, "column_major": FLAG},
    ),
    "kernel.matrix_store": _matrix_op(
        "Writes a matrix's rows from an offset on, `stride` entries apart",
        "memory, i32, matrix ->",
        _access,
        attributes={"stride": COUNT},
        effect=Effect.WRITES,
    ),
    "kernel.matrix_multiply": _matrix_op(
        "left * right + result", "left, right, result -> result", _multiply
    ),
}
