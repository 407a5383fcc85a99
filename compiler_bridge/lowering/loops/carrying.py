"""What the source's loops and branches carry that the core's cannot: memrefs, and drafted vectors.

A vector is kept in a buffer. A memref that is the same throughout is not carried at all, and any
other is a number that says which of some *candidates* it is.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value, arguments, yielded
from compiler_bridge.ir.tensor_builder import Values
from compiler_bridge.ir.types import DYNAMIC, Type, signless
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.loops import in_place
from compiler_bridge.lowering.loops.nest import maker
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Buffer, Memref
from compiler_bridge.lowering.memory.choices import choices, chosen

_LOOPS = ("scf.for", "affine.for")
_BRANCHES = ("scf.if", "affine.if", "scf.index_switch", "scf.execute_region")
_ONLY_WHOLE = (
    "a memref that it carries must be one from outside it, or a new allocation that nothing else "
    "refers to: in place of a view, carry its offset"
)


def _earlier(x: Value, op: Op) -> list[Value] | None:
    """The values that a result or a block's argument takes its memref from."""
    owners = [op.outputs, *map(arguments, op.blocks)]
    owner = next(values for values in owners if x in values)
    back = list(owner).index(x) - len(owner)
    if op.name in _LOOPS:
        return [op.inputs[back], yielded(op.body)[back]]
    if op.name == "scf.while":
        if x.owner is op.body:
            return [op.inputs[back], yielded(op.blocks[1])[back]]
        return [yielded(op.body)[back]]
    if op.name in _BRANCHES:
        return [yielded(block)[back] for block in op.blocks]
    return {"memref.cast": list(op.inputs), "ub.poison": []}.get(op.name)


def _origins(x: Value, within: Op) -> list[Value]:
    """The memrefs that one which an op carries may be: from outside it, or made by ops in it."""
    found, pending, seen = [], [x], {x}
    while pending:
        value = pending.pop()
        op = maker(value)
        earlier = _earlier(value, op) if op and within.is_ancestor(op) else None
        if earlier is None:
            found.append(value)
        pending += [y for y in earlier or () if y not in seen]
        seen.update(earlier or ())
    return found


def _is_inside(x: Value, op: Op) -> bool:
    source = maker(x)
    return source is not None and op.is_ancestor(source)


def _carried_memrefs(op: Op) -> list[list[Value]]:
    """The origins of each memref that an op carries or gives."""
    values = [*op.outputs, *(x for block in op.blocks for x in arguments(block))]
    return [_origins(x, op) for x in values if x.type.container == "memref"]


def _chooses_memrefs(op: Op) -> bool:
    return any(len(found) != 1 or _is_inside(found[0], op) for found in _carried_memrefs(op))


def _is_same(a: Memref, b: Memref) -> bool:
    return (a.buffer, a.sizes, a.strides, a.offset) == (b.buffer, b.sizes, b.strides, b.offset)


def _shape_of(model: Any) -> tuple[str, tuple[Index, ...], int]:
    """The dtype, the sizes, and how many of those are a vector element's."""
    if isinstance(model, Memref):
        return model.dtype, model.sizes, model.lanes
    type = model if isinstance(model, Type) else model.type
    lanes = (type.lanes or ()) if isinstance(type, MemrefType) else ()
    return signless(type.dtype), (*type.shape, *lanes), len(lanes)


class Slots:
    """`models` are the first values that a loop carries, or the types of a branch's results."""

    def __init__(self, b: Lowering, op: Op, models: Sequence[Any]) -> None:
        self.b, self.count = b, len(models)
        self.memrefs = [k for k, x in enumerate(models) if isinstance(x, Memref | MemrefType)]
        self.vectors = {
            k: in_place.home(b, x, models) or self._allocate(x)
            for k, x in enumerate(models)
            if b.memory.draft and k not in self.memrefs and _shape_of(x)[1]
        }
        self.fixed: dict[int, Memref] = {}
        self.candidates: dict[int, list[Memref]] = {}
        self.fresh: dict[int, Memref] = {}
        """Where what the op itself allocates is copied to, when it is carried on."""
        self.outer: set[Buffer] = set()
        if self.memrefs and _chooses_memrefs(op):
            self._find_candidates(op, models)

    def _allocate(self, model: Any) -> Memref:
        dtype, sizes, lanes = _shape_of(model)
        if DYNAMIC in sizes:
            raise Refusal(
                "the sizes of what it gives must be known before it runs: write them in the type"
            )
        return access.allocate(self.b, "a carried value", sizes, dtype, lanes)

    def _find_candidates(self, op: Op, models: Sequence[Any]) -> None:
        b, origins = self.b, dict.fromkeys(x for found in _carried_memrefs(op) for x in found)
        given = [b.lowered(x) for x in origins if not _is_inside(x, op)]
        outer = [x for y in (*given, *models) if isinstance(y, Memref) for x in choices(y)]
        if any(_is_inside(x, op) for x in origins) or not outer:
            self.fresh = {k: self._allocate(models[k]) for k in self.memrefs}
        every: list[Memref] = []
        for x in (*outer, *self.fresh.values()):
            if not (access.is_poison(x) or any(_is_same(x, other) for other in every)):
                every.append(x)
        for k in self.memrefs:
            dtype, sizes, _ = _shape_of(models[k])
            self.candidates[k] = [
                x
                for x in every
                if (x.dtype, len(x.sizes)) == (dtype, len(sizes))
                and all(
                    m in (DYNAMIC, n) or not isinstance(m - n, int)
                    for m, n in zip(sizes, x.sizes, strict=True)
                )
            ]
        used = (b.lowered(x) for x in b.effects(op).memrefs)
        self.outer = {buffer for x in (*used, *every) for buffer in x.buffers}
        b.memory.temporaries[op] = [x.buffer for x in every]

    def pack(self, values: Sequence[Any]) -> Values:
        if len(values) != self.count:
            raise Refusal(f"expected a region to give {self.count} values, not {len(values)}")
        packed = []
        for k, x in enumerate(values):
            if k in self.vectors:
                if not in_place.holds(self.b, self.vectors[k], x):
                    access.assign(self.b, self.vectors[k], x)
            elif k in self.candidates:
                packed.append(self._number(k, x, [y for y in values if y is not x]))
            elif k not in self.memrefs:
                packed.append(x)
            elif not access.is_poison(x):
                self.fixed[k] = x
        return packed

    def _number(self, k: int, x: Memref, others: Sequence[Any]) -> Value:
        b, candidates, fresh = self.b, self.candidates[k], self.fresh.get(k)
        taken = {buffer for y in others if isinstance(y, Memref) for buffer in y.buffers}
        numbers, is_copied = [], False
        for choice in choices(x):
            number = next((n for n, y in enumerate(candidates) if _is_same(choice, y)), None)
            if number is None and not access.is_poison(choice):
                is_old = choice.buffer in self.outer or choice.buffer in b.memory.globals.values()
                if fresh is None or is_old or not taken.isdisjoint((choice.buffer, fresh.buffer)):
                    raise Refusal(_ONLY_WHOLE)
                number, is_copied = candidates.index(fresh), True
            numbers.append(b.constant(number or 0, "i32"))
        if is_copied and fresh:
            for pair in zip(x.sizes, fresh.sizes, strict=True):
                b.same(*pair)
            access.assign(b, fresh, access.contents(b, x))
        result = numbers[0]
        for (condition, _), other in zip(x.alternatives, numbers[1:], strict=True):
            result = b.select(condition, other, result)
        return result

    def unpack(self, packed: Values) -> list[Any]:
        b, given = self.b, iter(packed)
        values: list[Any] = []
        for k in range(self.count):
            if k in self.vectors:
                values.append(in_place.view(b, self.vectors[k]))
            elif k in self.candidates:
                number, (first, *others) = next(given), self.candidates[k]
                tests = [
                    b.compare("eq", number, b.like(number, n)) for n in range(1, len(others) + 1)
                ]
                values.append(chosen(b, first, list(zip(tests, others, strict=True))))
            else:
                values.append(self.fixed[k] if k in self.memrefs else next(given))
        return values
