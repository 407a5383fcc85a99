"""The index expressions that the source's integers stand for.

An `index` has 64 bits, and a kernel computes an expression in 32. A sum or a product may wrap on
the way to an address that is in bounds; the operands of a division or a comparison may not.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    Apply,
    Index,
    Var,
    applications,
    bounds,
    ceil_divide,
    complexity,
    fits_word,
    minimum,
    variables,
)
from compiler_bridge.ir.ops import Value, producer
from compiler_bridge.ir.simplify import INDEX_ARITHMETIC, index_of
from compiler_bridge.lowering.context import Lowering

# A size is below 2**30 for all that the compiler knows, but a buffer that large does not exist.
_WITH_SIZES = 2**34
_WIDE = 2**40
_WORDS = {"i32", "i64"}
_MOST_COMPLEXITY = 48
_MOST_DEPTH = 24
_WRAPPING = ("arith.addi", "arith.subi", "arith.muli")
_ARITHMETIC: dict[str, Callable[[Index, Index], Index | None]] = {
    **INDEX_ARITHMETIC,
    "arith.ceildivsi": lambda a, b: ceil_divide(a, b) if bounds(b)[0] > 0 else None,
}


def is_exact(index: Index) -> bool:
    """Whether 32 bits hold it."""
    if fits_word(index):
        return True
    found = variables(index)
    has_sizes = any(not isinstance(var.extent, int) for var in found)
    low, high = bounds(index)
    return has_sizes and all(var.value is None for var in found) and max(high, -low) <= _WITH_SIZES


def is_sound(index: Index) -> bool:
    """Whether it is right in 32 bits, wherever its value fits in them."""
    constants = [index] if isinstance(index, int) else [index.constant, *dict(index.terms).values()]
    return (
        complexity(index) <= _MOST_COMPLEXITY
        and all(map(fits_word, constants))
        and all(is_exact(atom.left) and is_exact(atom.right) for atom in applications(index))
    )


def address(b: Lowering, x: Value) -> Index:
    """An integer as an index. What is no formula in counters and sizes is left as data."""
    found = _sound_formula(b, x, _MOST_DEPTH)
    # A bounds check must see an index that is too large for 32 bits as too large.
    if found is None or not (b.compilation.opt_level or is_exact(found) or not _has_data(found)):
        return b.as_index(x)
    return found


def exact_index(b: Lowering, x: Value) -> Index | None:
    """An index that equals an integer, whatever its value is."""
    found = _term(b, x, _MOST_DEPTH)
    return found if is_exact(found) else None


def _has_data(index: Index) -> bool:
    return any(var.value is not None for var in variables(index))


def _sound_formula(b: Lowering, x: Value, depth: int) -> Index | None:
    found = _formula(b, x, depth) if depth else None
    return found if found is not None and is_sound(found) else None


def _term(b: Lowering, x: Value, depth: int) -> Index:
    """Of 64-bit data this has the low 32 bits, and bounds which show that it is not exact."""
    found = _sound_formula(b, x, depth)
    if found is not None:
        return found
    if x.type.dtype != "i64":
        return b.as_index(x)
    return Var("v", -_WIDE, _WIDE, value=x).expr if not b.in_body else _low_bits(b, b.scalar(x))


def _low_bits(b: Lowering, x: Value) -> Index:
    found = b.as_index(x, -_WIDE, _WIDE)
    # The low bits of a large constant, or of an inexact formula, must not pass for all of it.
    is_narrow = (op := producer(x)) and op.name == "arith.extsi" and index_of(x) is None
    if is_narrow and op is not None:
        return b.as_index(op.inputs[0])
    return found if not is_exact(found) else Var("v", -_WIDE, _WIDE, value=b.convert(x, "i32")).expr


def _formula(b: Lowering, x: Value, depth: int) -> Index | None:
    op = producer(x)
    if x.type.container != "scalar":
        return b.solver.as_size(Var("v", INT32_MIN, INT32_MAX, value=x).expr)
    if (known := index_of(x)) is not None or op is None:
        return b.solver.argument_size(x) if known is None else known
    if op.name == "core.load" and not op.indices:
        return _formula(b, op.inputs[0], depth)
    if (
        op.name in ("arith.extsi", "arith.trunci")
        and {x.type.dtype, op.inputs[0].type.dtype} == _WORDS
    ):
        same = _term(b, op.inputs[0], depth - 1)
        return same if is_exact(same) else None
    if op.name not in _ARITHMETIC or x.type.dtype not in _WORDS:
        return None
    # Two operands at each level would take exponential time, so depth is spent quickly.
    sides = [_term(b, operand, depth * 3 // 4) for operand in op.inputs]
    if op.name in _WRAPPING or all(map(is_exact, sides)):
        return _ARITHMETIC[op.name](*sides)
    return None


def addresses(b: Lowering, values: Sequence[Value]) -> list[Index]:
    return [address(b, x) for x in values]


def step_count(start: Index, stop: Index, step: int) -> Index:
    """How many steps a loop takes, or a negative number for none.

    The least of several bounds is taken last, so that a tile's extent is seen to be small.
    """
    for bound, operator in ((stop, "min"), (start, "max")):
        atom = None if isinstance(bound, int) else bound.atom
        if isinstance(atom, Apply) and atom.operator == operator:
            ends = (atom.left, atom.right)
            pairs = [(start, end) if operator == "min" else (end, stop) for end in ends]
            return minimum(*(step_count(*pair, step) for pair in pairs))
    return ceil_divide(stop - start, step)
