"""The loop nest that every structured linalg op stands for.

An *access* says how the loops index an operand. It has one *term* for each axis: the number of a
loop, or a function of all the loops' indices. A loop that no output's access uses is *folded*: it
runs inside each thread. One that gives each of its steps its own output elements is *parallel*.
Any other is *serial*, and takes a dispatch for each step.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir import index as ix
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.operands import require

Term: TypeAlias = int | Callable[[Sequence[Index]], Index]
Access: TypeAlias = Sequence[Term]
Body: TypeAlias = Callable[[Sequence[Index], Sequence[Value], Sequence[Value]], Sequence[Value]]
"""From the loops' indices, the inputs' elements and the outputs', to the outputs' new elements."""


class Operand(NamedTuple):
    value: Value
    access: Access
    is_read: bool = True

    def indices(self, loops: Sequence[Index]) -> list[Index]:
        return [loops[term] if isinstance(term, int) else term(loops) for term in self.access]

    def element(self, b: Lowering, loops: Sequence[Index]) -> Value:
        if self.is_read:
            return b.load(self.value, self.indices(loops))
        return b.constant(0, self.value.type.dtype)


def loop_extents(b: Lowering, count: int, operands: Sequence[Operand]) -> list[Index]:
    """The extent of each of `count` loops, on which the operands' shapes must agree."""
    found: dict[int, Index] = {}
    for number, (value, access, _) in enumerate(operands):
        if len(access) != value.type.rank:
            raise Refusal(f"operand {number} must have rank {len(access)}, but is a {value.type}")
        for axis, (term, extent) in enumerate(zip(access, value.type.shape, strict=True)):
            if not isinstance(term, int) or (known := found.setdefault(term, extent)) == extent:
                continue
            if isinstance(known, int) and isinstance(extent, int):
                raise Refusal(
                    f"dimension {axis} of operand {number} ({value.type}) must be {known}, "
                    "to match the other operands"
                )
            found[term] = b.same(known, extent)
    for loop in range(count):
        if loop not in found:
            raise Refusal(f"no operand's shape gives the extent of the loop d{loop}")
    extents = [found[loop] for loop in range(count)]
    for number, operand in enumerate(operands):
        _check_reach(b, number, operand, extents)
    return extents


def _check_reach(b: Lowering, number: int, operand: Operand, extents: Sequence[Index]) -> None:
    """As in MLIR, the first and the last step must index within the operand."""
    for axis, term in enumerate(operand.access):
        if isinstance(term, int):
            continue
        for reached in (term([0] * len(extents)), term([n - 1 for n in extents])):
            margin = ix.minimum(reached, operand.value.type.shape[axis] - 1 - reached)
            if ix.bounds(margin)[0] < 0:
                for extent in extents:  # Empty loops index nothing.
                    margin = ix.maximum(margin, -extent) if ix.bounds(extent)[0] < 1 else margin
                where = f"dimension {axis} of operand {number} ({operand.value.type})"
                require(b, margin, f"the loops index beyond {where}")


def _tiling_loops(output: Operand) -> list[int] | None:
    """The loops along an output's axes, where they visit each of its elements once."""
    loops = []
    for term, extent in zip(output.access, output.value.type.shape, strict=True):
        if isinstance(term, int):
            loops.append(term)
        elif extent != 1:
            return None
    return loops if len(set(loops)) == len(loops) else None


def _are_apart(position: Index, loops: Sequence[ix.Var]) -> bool:
    """Whether it is proven that no two steps of `loops` have the same position."""
    strides = []
    for loop in loops:
        stride = ix.stride(position, loop)
        if stride is None or not ix.is_size(stride):
            return False
        strides.append((stride if ix.never_negative(stride) else -stride, loop))
    span: Index = 0
    for stride, loop in sorted(strides, key=lambda pair: ix.bounds(pair[0])[1]):
        assert loop.extent is not None
        if not ix.never_negative(stride - span - 1):
            return False
        span += stride * (loop.extent - 1)
    return True


def _classify(
    extents: Sequence[Index], outputs: Sequence[Operand], reductions: Collection[int]
) -> tuple[list[int], list[int]]:
    """The parallel loops and the serial ones."""
    tilings = [_tiling_loops(output) for output in outputs]
    first = tilings[0]
    if first is not None and all(t is not None and set(t) == set(first) for t in tilings):
        return first, []
    loops = [ix.Var.below(f"d{number}", extent) for number, extent in enumerate(extents)]
    indices = [loop.expr for loop in loops]
    places = [output.indices(indices) for output in outputs]
    used = {var for place in places for index in place for var in ix.variables(index)}

    def can_be_parallel(numbers: Sequence[int]) -> bool:
        for output, place in zip(outputs, places, strict=True):
            unseen = [loops[k] for k in numbers if k not in output.access and extents[k] != 1]
            if not _are_apart(ix.linearize(place, output.value.type.shape), unseen):
                return False
        return True

    indexing = [number for number, loop in enumerate(loops) if loop in used]
    parallel = [number for number in indexing if number not in reductions]
    while not can_be_parallel(parallel):
        del parallel[0]
    last_serial = max((number for number in indexing if number not in parallel), default=-1)
    return parallel, [number for number in range(last_serial + 1) if number not in parallel]


def _assigned(
    loops: Sequence[Index], numbers: Sequence[int], indices: Sequence[Index]
) -> list[Index]:
    changed = list(loops)
    for number, index in zip(numbers, indices, strict=True):
        changed[number] = index
    return changed


def run_loops(
    b: Lowering,
    extents: Sequence[Index],
    inputs: Sequence[Operand],
    outputs: Sequence[Operand],
    body: Body,
    reductions: Collection[int] = (),
) -> Sequence[Value]:
    """The outputs after the body has run at every point of the loops."""
    if 0 in extents:
        return [output.value for output in outputs]
    parallel, serial = _classify(extents, outputs, reductions)
    folded = [k for k in range(len(extents)) if k not in parallel and k not in serial]
    shape = [extents[number] for number in parallel]

    def visit(loops: Sequence[Index], elements: Sequence[Value]) -> Sequence[Value]:
        return body(loops, [operand.element(b, loops) for operand in inputs], elements)

    def compute(loops: Sequence[Index], current: Sequence[Operand]) -> Sequence[Value]:
        if not folded:
            return visit(loops, [output.element(b, loops) for output in current])
        # Where a folded loop is empty, even an output that the body ignores keeps its value.
        may_be_empty = any(ix.bounds(extents[number])[0] < 1 for number in folded)
        inits = [o._replace(is_read=o.is_read or may_be_empty).element(b, loops) for o in current]
        return b.fold(
            [extents[number] for number in folded],
            inits,
            lambda k, accumulators: visit(_assigned(loops, folded, k), accumulators),
        )

    def store(output: Operand, computed: Value, loops: Sequence[Index]) -> Value:
        tiling = _tiling_loops(output)
        if tiling is not None and set(tiling) == set(parallel):
            axes = [output.access.index(number) for number in parallel]
            return views.broadcast(b, computed, output.value.type.shape, axes)

        def write(i: Sequence[Index], _: Sequence[Value]) -> tuple[Value, list[Index], list[Value]]:
            place = output.indices(_assigned(loops, parallel, i))
            return b.inside(place, output.value.type.shape), place, [b.load(computed, i)]

        return b.scatter([output.value], shape, write)[0]

    def step(position: Index, values: Sequence[Value]) -> list[Value]:
        fixed = ix.delinearize(position, [extents[number] for number in serial])
        loops = _assigned([0] * len(extents), serial, fixed)
        current = [o._replace(value=value) for o, value in zip(outputs, values, strict=True)]
        computed = b.generate_many(shape, lambda i: compute(_assigned(loops, parallel, i), current))
        return [store(o, value, loops) for o, value in zip(current, computed, strict=True)]

    inits = [output.value for output in outputs]
    if serial:
        return b.for_(ix.product(extents[number] for number in serial), inits, step)
    return step(0, inits)
