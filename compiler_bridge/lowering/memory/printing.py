"""Printing: values become the words of a record, which a runtime turns into text.

A print outside any loop or branch is a log of its own. The others append to a shared one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, delinearize, minimum, product
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.ir.types import device_words, is_complex, is_float, is_unsigned, part_dtype
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.loops.drafting import raise_nest
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Memory, Memref
from compiler_bridge.program.printing import MOST_WORDS, MOST_WORDS_IN_LOOPS, Field, Format


class Shown(NamedTuple):
    """A value to print. `header` has the numbers that come before its elements."""

    field: Field
    header: Indices
    value: Value | None


Piece: TypeAlias = str | Shown


class _Run(NamedTuple):
    """Some words of a record, and a function from a word's number among them to the word."""

    length: Index
    word: Callable[[Index], Value]


def shown(value: Value, dtype: str, style: str = "vector", conversion: str | None = None) -> Shown:
    """`dtype` is the source's, which has the sign."""
    field: Field = {"style": style, "dtype": dtype, "rank": value.type.rank}  # type: ignore[typeddict-item]
    if conversion:
        field["conversion"] = conversion
    return Shown(field, value.type.shape, value)


def format_number(memory: Memory, format: Format) -> int:
    if format not in memory.formats:
        memory.formats.append(format)
    return memory.formats.index(format) + 1


def _word(b: Lowering, x: Value, dtype: str, half: Index) -> Value:
    if is_complex(dtype):
        real, imaginary = (b.op(f"complex.{p}", x, dtype=part_dtype(dtype)) for p in ("re", "im"))
        x = b.select(b.equal(half, 0), real, imaginary)
    if is_float(x.type.dtype):
        return b.op("arith.bitcast", b.convert(x, "f32"), dtype="i32")
    if x.type.dtype == "i64":
        x = b.select(b.equal(half, 0), x, b.op("arith.shrui", x, b.like(x, 32)))
    return b.convert(x, "i32", is_unsigned(dtype))


def _runs(b: Lowering, piece: Shown) -> list[_Run]:
    runs = [_Run(1, lambda _, n=n: b.index(n)) for n in piece.header]  # type: ignore[misc]
    x, dtype = piece.value, piece.field["dtype"]
    if x is None or 0 in x.type.shape:
        return runs
    width = device_words(x.type.dtype)

    def word(k: Index) -> Value:
        assert x is not None
        return _word(b, b.load(x, delinearize(k // width, x.type.shape)), dtype, k % width)

    return [*runs, _Run(product(x.type.shape) * width, word)]


def _record_word(b: Lowering, runs: Sequence[_Run], position: Index) -> Value:
    """0 past the end."""
    start: Index = 0
    found = b.constant(0, "i32")
    for run in runs:
        k = position - start
        found = b.select(b.inside([k], [run.length]), run.word(k), found)
        start += run.length
    return found


def close_log(memory: Memory) -> None:
    if memory.log:
        memory.logs.append(memory.log.words.tensor)
        memory.log = None


def emit(b: Lowering, pieces: Sequence[Piece]) -> None:
    memory = b.memory
    if not b.compilation.use_version_2():
        raise Refusal("a program that prints needs program_version 2")
    texts = [piece if isinstance(piece, str) else piece.field for piece in pieces]
    number = format_number(memory, {"line": b.position.line, "pieces": texts})
    runs = [_Run(1, lambda _: b.constant(number, "i32"))]
    runs += [run for piece in pieces if isinstance(piece, Shown) for run in _runs(b, piece)]
    length = sum((run.length for run in runs), start=0)
    if b.is_outermost:
        close_log(memory)
        count = minimum(length, MOST_WORDS) + 1
        memory.logs.append(b.generate([count], lambda i: _record_word(b, runs, i[0])))
        return
    if memory.log is None or (b.in_body and not memory.draft):
        raise Refusal("nothing can be printed in the body of an op on tensors")
    words, cursor = map(Memref.of, memory.log)
    full = MOST_WORDS_IN_LOOPS + 1

    def append() -> None:
        count = minimum(length, full)

        def advanced(old: Value) -> Value:
            return b.op("arith.minsi", b.add(old, b.index(count)), b.like(old, full))

        start = b.as_index(access.update(b, cursor, (), advanced), 0, full)
        access.scatter(
            b, words, [count], lambda i: (None, [start + i[0]], _record_word(b, runs, i[0]))
        )

    raise_nest(b, append)
