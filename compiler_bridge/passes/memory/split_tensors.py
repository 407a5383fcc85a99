"""Cuts a tensor that is too large for one binding into *pieces*, each a run of its rows.

A kernel that makes such a tensor becomes one kernel for each piece. So does one that reads a row
for each row of its result, as GPT-2's last layer reads the embedding. Any other reader, such as a
gather, chooses among the pieces by its index.
"""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeAlias

from compiler_bridge.analysis.constness import weight_key
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import byte_size, extents, functions, host_ops, loaded_tensors
from compiler_bridge.ir.dense import item_size
from compiler_bridge.ir.index import Index, bounds, delinearize, product
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, parent, producer, users, walk
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values
from compiler_bridge.ir.types import Type, tensor
from compiler_bridge.target import BINDING_SIZE

_TILE_ROWS = 128
"""Pieces have a multiple of this many rows where they can, so that no tile straddles two."""
_WORD_ROWS = 8
"""So many rows of any type fill whole words."""
_REBUILT = ("core.generic", "core.scatter", "core.check")

_Slices: TypeAlias = dict[Hashable, memoryview]
"""Functions that share a weight must share the very bytes of its pieces."""


class Cut(NamedTuple):
    """Each piece has the rows from one of `ends` up to the next, along `axis`."""

    axis: int
    ends: Sequence[int]

    def shapes(self, shape: Indices) -> list[tuple[int, tuple[Index, ...]]]:
        """The first row of each piece, and its shape."""
        return [
            (first, (*shape[: self.axis], last - first, *shape[self.axis + 1 :]))
            for first, last in zip(self.ends, self.ends[1:], strict=False)
        ]


class Split(NamedTuple):
    cut: Cut
    pieces: Values


class SplitTensors(Pass):
    name = "split-tensors"

    def apply(self, module: Op, compilation: Compilation) -> None:
        slices: _Slices = {}
        for function in functions(module):
            _Splitter(function, compilation, slices).run()


def _moved(indices: Indices, axis: int, distance: int) -> list[Index]:
    return [index + distance if k == axis else index for k, index in enumerate(indices)]


class _Builder(TensorBuilder):
    """Loads from a tensor's pieces in its place."""

    splits: dict[Value, Split]

    def load(self, x: Value, indices: Indices) -> Value:
        if x not in self.splits:
            return super().load(x, indices)
        (axis, ends), pieces = self.splits[x]
        low, high = bounds(indices[axis])
        chosen = None
        for first, last, piece in zip(ends, ends[1:], pieces, strict=False):
            if (low < last or last == ends[-1]) and (first <= high or chosen is None):
                own = super().load(piece, _moved(indices, axis, -first))
                is_before = self.less(indices[axis], first)
                chosen = own if chosen is None else self.select(is_before, chosen, own)
        assert chosen is not None
        return chosen


class _Splitter:
    def __init__(self, function: Op, compilation: Compilation, slices: _Slices) -> None:
        self.function, self.compilation, self.slices = function, compilation, slices
        self.limit = compilation.target.limit(BINDING_SIZE)
        self.is_version_2 = compilation.program_version == 2
        self.splits: dict[Value, Split] = {}

    def run(self) -> None:
        body = self.function.body
        for x in arguments(body):
            if self.is_version_2 and (cut := self._cut([x])):
                self._declare(x, cut, ops_of(body)[0])
        for op in host_ops(body):
            if op.name == "core.constant":
                if (self.is_version_2 or op.value.data) and (cut := self._cut(op.outputs)):
                    self._declare(op.result, cut, op)
            elif op.name == "core.generic":
                self._generic(op)
            elif self.splits and op.name in _REBUILT:
                self._scatter_or_check(op)
            elif op is body.last_op:
                op.operands = [self._joined(x, op) if x in self.splits else x for x in op.inputs]
        if self.splits:
            remove_dead_ops(body)

    def _cut(self, tensors: Values) -> Cut | None:
        """For tensors of one shape, if one is too large and all can be split."""
        sizes = [byte_size(x.type, self.compilation.storage) for x in tensors]
        size = max((each for each in sizes if isinstance(each, int)), default=0)
        if size <= self.limit or not all(map(self._can_split, tensors)):
            return None
        shape = [n for n in tensors[0].type.shape if isinstance(n, int)]
        if math.prod(shape) > self.compilation.limits.max_tensor_elements:
            return None
        axis = next(k for k, extent in enumerate(shape) if extent > 1)
        rows, row_elements = shape[axis], math.prod(shape[axis + 1 :])
        most = self.limit // -(-size // rows)
        multiple = (
            _TILE_ROWS if most >= _TILE_ROWS else _WORD_ROWS // math.gcd(row_elements, _WORD_ROWS)
        )
        if most < multiple:
            return None
        count = -(-rows // (most - most % multiple))
        each = -(-rows // (count * multiple)) * multiple
        return Cut(axis, [*range(0, rows, each), rows])

    def _can_split(self, x: Value) -> bool:
        for user in users(x):
            if user.name == "core.load":
                kernel = user
                while (owner := parent(kernel)) and kernel.name not in (*_REBUILT, "kernel.launch"):
                    kernel = owner
                can = kernel.name in _REBUILT and len(user.indices) == x.type.rank
            elif user.name == "core.scatter":
                can = len(user.inputs) == 1 and self._can_split(user.result)
            else:
                can = self.is_version_2 and user is self.function.body.last_op
            if not can:
                return False
        return True

    def _builder(self, before: Op) -> _Builder:
        assert before.parent is not None
        b = _Builder(before.parent, before, before.position)
        b.splits, b.lines = self.splits, set(before.attrs.get("lines", ()))
        return b

    def _declare(self, x: Value, cut: Cut, before: Op) -> None:
        """The pieces of an argument or a constant."""
        b, constant = self._builder(before), producer(x)
        pieces: list[Value] = []
        row = product(x.type.shape[cut.axis + 1 :])
        assert isinstance(row, int)
        for first, shape in cut.shapes(x.type.shape):
            type = tensor(shape, x.type.dtype)
            if constant is None:
                piece = Op("core.piece", [x], [type], {"start": first * row}, (), before.position)
            else:
                piece = _constant_piece(constant, type, first * row, self.slices)
            pieces += b.insert(piece)
        self.splits[x] = Split(cut, pieces)

    def _joined(self, x: Value, before: Op) -> Value:
        join = Op("core.join", self.splits[x].pieces, [x.type], position=before.position)
        return self._builder(before).insert(join)[0]

    def _reads_pieces(self, kernel: Op) -> bool:
        return bool(self.splits) and any(x in self.splits for x in loaded_tensors(kernel))

    def _generic(self, op: Op) -> None:
        own = self._cut(op.outputs)
        if own is None and not self._reads_pieces(op):
            return
        shape, cut = extents(op.vars), own or self._cut_of_reads(op)
        if cut is None:
            b = self._builder(op)
            replace(op, b.generate_many(shape, lambda i: Copier(b).body(op, i)))
            return

        def part(first: int, extent: Indices) -> Values:
            b = self._builder(op)
            return b.generate_many(extent, lambda i: Copier(b).body(op, _moved(i, cut.axis, first)))

        parts = [part(*each) for each in cut.shapes(shape)]
        for x, pieces in zip(op.outputs, zip(*parts, strict=True), strict=True):
            self.splits[x] = Split(cut, pieces)
        if own is None:
            b = self._builder(op)
            replace(op, b.generate_many(shape, lambda i: [b.load(x, i) for x in op.outputs]))

    def _cut_of_reads(self, op: Op) -> Cut | None:
        """Where a generic reads a split tensor's rows by one of its own variables."""
        own: list[Index] = [var.expr for var in op.vars]
        for load in walk(op.body):
            if load.name == "core.load" and load.inputs[0] in self.splits:
                axis, ends = self.splits[load.inputs[0]].cut
                if (index := load.indices[axis]) in own:
                    position = own.index(index)
                    if op.vars[position].extent == ends[-1]:
                        return Cut(position, ends)
        return None

    def _scatter_or_check(self, op: Op) -> None:
        domain = extents(op.vars)
        if op.inputs and op.inputs[0] in self.splits:
            cut, pieces = self.splits[op.inputs[0]]
            written = [self._scatter_into(op, cut, k, piece) for k, piece in enumerate(pieces)]
            self.splits[op.result] = Split(cut, written)
        elif self._reads_pieces(op):
            b = self._builder(op)
            if op.name == "core.check":
                b.add_check(domain, lambda i: Copier(b).body(op, i))
                op.remove()
                return

            def write(i: Indices, current: Values) -> tuple[Value, Indices, Values]:
                condition, position, *values = Copier(b).body(op, i, current)
                return condition, delinearize(b.as_index(position), op.result.type.shape), values

            replace(op, b.scatter(op.inputs, domain, write))

    def _scatter_into(self, op: Op, cut: Cut, number: int, piece: Value) -> Value:
        """The writes of a scatter that land in one piece."""
        b, whole, first = self._builder(op), op.inputs[0], cut.ends[number]

        def write(i: Indices, current: Values) -> tuple[Value, Indices, Values]:
            # The body reads its target only where it writes, so only in this piece.
            [own] = arguments(op.body)
            b.splits = self.splits | {
                own: Split(Cut(cut.axis, cut.ends[number : number + 2]), current)
            }
            condition, position, value = Copier(b).body(op, i)
            place = _moved(delinearize(b.as_index(position), whole.type.shape), cut.axis, -first)
            return b.op("arith.andi", condition, b.inside(place, piece.type.shape)), place, [value]

        return b.scatter([piece], extents(op.vars), write)[0]


def _constant_piece(constant: Op, type: Type, start: int, slices: _Slices) -> Op:
    value, attrs = constant.value, {"value": constant.value, "start": start}
    if value.data is not None:
        shape = tuple(n for n in type.shape if isinstance(n, int))
        size = item_size(value.dtype)
        data = memoryview(value.data)[start * size : (start + math.prod(shape)) * size]
        data = slices.setdefault((weight_key(value), start, len(data)), data)
        attrs = {"value": dataclasses.replace(value, shape=shape, data=data, resource=None)}
    return Op("core.constant", (), [type], attrs, position=constant.position)
