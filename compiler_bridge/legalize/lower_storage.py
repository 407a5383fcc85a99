"""Turns loads and stores of elements into loads and stores of the arrays that WGSL declares.

An *entry* is one item of such an array: an element, a word of packed elements, or a vector of
either. Each buffer gets the widest entry that its accesses make good use of, so neighbouring loads
become one. Where a thread does not store whole words of a packed buffer, it changes its own bits
with atomics, so that threads which share a word do not race.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import VECTOR, bound_values, kernels, launch_of, own_operands
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.elements import (
    ELEMENTS,
    WORD_BITS,
    Storage,
    register_dtype,
    vector_dtype,
)
from compiler_bridge.ir.index import Expr, Index, ceil_divide, product
from compiler_bridge.ir.ops import (
    Op,
    Value,
    append,
    arguments,
    new_block,
    retype,
    take_ops,
    users,
    walk,
)
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.types import scalar, tensor
from compiler_bridge.legalize.packing import packed_word, repacked_word, unpacked
from compiler_bridge.schedules.builder import KernelBuilder

ATOMIC = "atomic<i32>"
_ATOMIC_OPS = ("kernel.atomic", "kernel.update")


class Layout(NamedTuple):
    """How a tensor of `dtype` lies in an array. `bits` is 32 wherever elements are not packed."""

    dtype: str
    bits: int
    per_entry: int
    is_atomic: bool = False
    is_single: bool = False
    """Whether it has one element and nothing else in its word, which the host may test for 0."""

    @property
    def per_word(self) -> int:
        return WORD_BITS // self.bits

    @property
    def word_dtype(self) -> str:
        """NVIDIA's driver misreads bools in workgroup memory, and buffers cannot hold them."""
        is_bits = self.is_atomic or self.per_word > 1 or self.dtype == "i1"
        return "i32" if is_bits else register_dtype(self.dtype)

    @property
    def entry_dtype(self) -> str:
        return vector_dtype(self.per_entry // self.per_word, self.word_dtype)


class LowerStorage(Pass):
    name = "lower-storage"
    level = Level.STORED

    def apply(self, module: Op, compilation: Compilation) -> None:
        for kernel in kernels(module):
            launch = launch_of(kernel)
            layouts = _layouts(kernel, launch, compilation.storage)
            for memory, layout in layouts.items():
                count = ceil_divide(product(memory.type.shape), layout.per_entry)
                retype(memory, tensor([count], ATOMIC if layout.is_atomic else layout.entry_dtype))
            _Rewriter(launch, layouts).rewrite()
            remove_dead_ops(launch.body)


def _layouts(kernel: Op, launch: Op, storage: Storage) -> dict[Value, Layout]:
    reads = [x for x in arguments(kernel.body) if x not in launch.inputs]
    layouts = {x: _buffer_layout(x, storage, False) for x in reads}
    for k, x in enumerate(arguments(launch.body)):
        is_single = k >= len(launch.inputs) and product(x.type.shape) == 1
        layouts[x] = _buffer_layout(x, storage, is_single)
    for op in walk(launch.body):
        if op.name == "kernel.alloc" and op.result.type.dtype in ELEMENTS:
            is_atomic = any(user.name in _ATOMIC_OPS for user in users(op.result))
            layouts[op.result] = Layout(op.result.type.dtype, WORD_BITS, 1, is_atomic)
    return layouts


def _buffer_layout(x: Value, storage: Storage, is_single: bool) -> Layout:
    element, accesses = ELEMENTS[x.type.dtype], users(x)
    bits = min(element.stored_bits(storage), WORD_BITS)
    narrowest = Layout(x.type.dtype, bits, WORD_BITS // bits)
    if any(op.name in _ATOMIC_OPS for op in accesses):
        return narrowest._replace(is_atomic=True)
    if element.words > 1 or is_single:
        return narrowest._replace(is_single=is_single)
    widths = [
        words * narrowest.per_word for words in (VECTOR, 2, 1) if words != 2 or bits < WORD_BITS
    ]
    if stores := [op for op in accesses if op.name == "kernel.store"]:
        owned = [width for width in widths if all(_fills(op, width) for op in stores)]
        return (
            narrowest._replace(per_entry=owned[0]) if owned else narrowest._replace(is_atomic=True)
        )
    # A wider entry must save loads, and fetch no more than twice the bytes.
    fetches = {width: _fetches(accesses, width) for width in reversed(widths)}
    most = 2 * fetches[widths[-1]] * widths[-1]
    width = min((x for x in fetches if x * fetches[x] <= most), key=fetches.__getitem__)
    return narrowest._replace(per_entry=width)


def _divided(index: Index, width: int) -> tuple[Index, Index]:
    """The quotient and the remainder, quickly where the remainder is plainly a constant."""
    if width == 1:
        return index, 0
    if isinstance(index, Expr) and math.gcd(*[c for _, c in index.terms]) % width == 0:
        whole, rest = divmod(index.constant, width)
        return Expr(tuple([(atoms, c // width) for atoms, c in index.terms]), whole), rest
    return index // width, index % width


def _fills(store: Op, width: int) -> bool:
    count = len(own_operands(store)) - 1
    return count % width == 0 and _divided(store.indices[0], width)[1] == 0


def _fetches(loads: Sequence[Op], width: int) -> int:
    """How many entries of this width the loads take."""
    return len({(op.parent, _divided(op.indices[0], width)[0]) for op in loads})


class _Rewriter(KernelBuilder):
    """Takes each block's ops out and puts them back, with the accesses replaced."""

    def __init__(self, launch: Op, layouts: dict[Value, Layout]) -> None:
        super().__init__(launch.body, launch.position)
        self.layouts = layouts

    def rewrite(self) -> None:
        for op in take_ops(self.block):
            if op.regions:
                self._rewrite_regions(op)
            layout = self.layouts.get(op.inputs[0]) if op.inputs and "indices" in op.attrs else None
            if op.name == "wgsl.call" and (word := repacked_word(op)):
                replace(op, [word])
                continue
            if layout is None or _is_plain(op, layout):
                append(self.block, op)
                continue
            self.position = op.position
            for var, value in bound_values(op):
                var.value = value
            result = self._access(op, layout)
            if result is not None:
                op.result.replace_all_uses_with(result)
            op.remove()

    def _rewrite_regions(self, op: Op) -> None:
        outer = self.known
        if op.name == "kernel.function":
            self.known = {}
        for block in op.blocks:
            with self.inside(block):
                self.rewrite()
        self.known = outer

    def _access(self, op: Op, layout: Layout) -> Value | None:
        memory, position = op.inputs[0], op.indices[0]
        if op.name == "kernel.store":
            self._store(memory, layout, position, own_operands(op)[1:])
            return None
        number, rest = _divided(position, layout.per_entry)
        if op.name == "kernel.update":
            return self._update(op, layout, number, rest)
        if op.name == "core.load" and not layout.is_atomic:
            entry = self.element(memory, number, layout.entry_dtype)
        else:
            type = scalar(layout.entry_dtype)
            entry = self.add_indexed("kernel.load", [memory], [number], [type]).result
        lane, place = _divided(rest, layout.per_word)
        word = entry if layout.per_entry == layout.per_word else self._lane(entry, lane)
        return self._element(word, layout, place)

    def _lane(self, entry: Value, lane: Index) -> Value:
        """NVIDIA's driver indexes a vector through memory, which is far slower than choosing."""
        if isinstance(lane, int):
            return self.lane(entry, lane)
        word, *others = self.lanes(entry)
        for k, other in enumerate(others):
            word = self.select(self.less(k, lane), other, word)
        return word

    def _element(self, word: Value, layout: Layout, place: Index) -> Value:
        if layout.per_word > 1:
            return unpacked(self, word, layout.dtype, layout.bits, place)
        if layout.dtype == "i1":
            return self.op("arith.cmpi", word, self.index(0), dtype="i1", predicate="ne")
        return self._reinterpreted(word, register_dtype(layout.dtype))

    def _word(self, elements: Sequence[Value], layout: Layout) -> Value:
        if layout.per_word > 1:
            return packed_word(self, elements, layout.dtype, layout.bits)
        if layout.dtype == "i1":
            return self.op("arith.extui", elements[0], dtype="i32")
        return self._reinterpreted(elements[0], layout.word_dtype)

    def _reinterpreted(self, x: Value, dtype: str) -> Value:
        return x if x.type.dtype == dtype else self.op("arith.bitcast", x, dtype=dtype)

    def _store(
        self, memory: Value, layout: Layout, position: Index, values: Sequence[Value]
    ) -> None:
        per_word, per_entry = layout.per_word, layout.per_entry
        if layout.is_single:
            self.store(memory, position, self._word(values[:1], layout))
        elif layout.is_atomic and per_word > 1:
            for k, value in enumerate(values):
                number, place = _divided(position + k, per_word)
                self._atomic("and", memory, number, self._others_mask(layout, place))
                self._atomic("or", memory, number, self._placed(value, layout, place))
        else:
            words = [
                self._word(values[k : k + per_word], layout)
                for k in range(0, len(values), per_word)
            ]
            first, lanes = _divided(position, per_entry)[0], per_entry // per_word
            entries = [self.vector(words[k : k + lanes]) for k in range(0, len(words), lanes)]
            self.store(memory, first, *entries)

    def _atomic(self, kind: str, memory: Value, number: Index, word: Value) -> None:
        self.add_indexed("kernel.atomic", [memory, word], [number], [word.type], kind=kind)

    def _placed(self, value: Value, layout: Layout, place: Index) -> Value:
        """A word that holds one element at its place, and zeros."""
        return self.op("arith.shli", self._word([value], layout), self.index(place * layout.bits))

    def _others_mask(self, layout: Layout, place: Index) -> Value:
        own = self.op("arith.shli", self.index(2**layout.bits - 1), self.index(place * layout.bits))
        return self.op("arith.xori", own, self.index(-1))

    def _update(self, op: Op, layout: Layout, number: Index, place: Index) -> Value:
        """The same update, of the word that holds the element."""
        block = new_block([scalar("i32")])
        *ops, end = take_ops(op.body)
        with self.inside(block) as (old,):
            arguments(op.body)[0].replace_all_uses_with(self._element(old, layout, place))
            for inner in ops:
                append(block, inner)
            if layout.per_word > 1:
                others = self.op("arith.andi", old, self._others_mask(layout, place))
                self.end([self.op("arith.ori", others, self._placed(end.inputs[0], layout, place))])
            else:
                self.end([self._word(end.inputs, layout)])
        end.remove()
        word = self.add_indexed(op.name, op.inputs[:1], [number], [scalar("i32")], [block]).result
        return self._element(word, layout, place)


def _is_plain(op: Op, layout: Layout) -> bool:
    """Whether an access is of an entry already."""
    is_entry = layout.per_entry == 1 and layout.word_dtype == register_dtype(layout.dtype)
    return is_entry and not (op.name == "core.load" and layout.is_atomic)
