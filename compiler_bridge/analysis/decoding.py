"""Finds the generics that *decode* narrow weights: unpack them, widen them and scale them.

Reading the narrow bytes and decoding them again is quicker than reading a wide copy, and needs no
memory. So these are computed inside whatever reads them, however often that repeats them.
"""

from __future__ import annotations

from collections.abc import Mapping

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.analysis.costs import Costs
from compiler_bridge.ir.core import typical
from compiler_bridge.ir.definitions import DEFINITIONS
from compiler_bridge.ir.elements import ELEMENTS, WORD_BITS, Storage
from compiler_bridge.ir.index import product
from compiler_bridge.ir.ops import Op, Value, ops_of, producer
from compiler_bridge.ir.types import bit_width, is_float

_MOST_WORK = 12
_FEWEST_ELEMENTS = 2**12
_CHEAP = frozenset(
    f"arith.{name}"
    for name in [
        "addf",
        "subf",
        "mulf",
        "addi",
        "subi",
        "muli",
        "andi",
        "ori",
        "xori",
        "shli",
        "shrsi",
        "shrui",
        "sitofp",
        "uitofp",
        "truncf",
        "bitcast",
    ]
)


def decoders(costs: Mapping[Op, Costs], constness: Constness, storage: Storage) -> set[Op]:
    """`costs` has a function's kernels, in order."""
    work: dict[Value, int] = {}

    def work_behind(x: Value) -> int | None:
        """None unless the tensor is narrow weights, or is decoded from them."""
        op, dtype = producer(x), x.type.dtype
        if op is not None and op.name != "core.constant":
            return work.get(x)
        is_narrow = dtype != "i1" and ELEMENTS[dtype].stored_bits(storage) < WORD_BITS
        # An argument in a float of 16 bits is as likely an activation, which is better stored.
        is_weights = constness.is_known(x) or not is_float(dtype) or bit_width(dtype) < 16
        return 0 if is_narrow and is_weights else None

    found = set()
    for op, own in costs.items():
        if op.name != "core.generic" or own.points < _FEWEST_ELEMENTS or not _is_cheap(op):
            continue
        # A vector of scales, or of zero points, may be anything.
        large = [x for x in own.tensors if 4 * typical(product(x.type.shape)) >= own.points]
        behind = [work_behind(x) for x in large]
        if (
            large
            and None not in behind
            and (total := own.work + sum(filter(None, behind))) <= _MOST_WORK
        ):
            work.update(dict.fromkeys(op.outputs, total))
            if not constness.is_worth_keeping(op):
                found.add(op)
    return found


def _is_cheap(generic: Op) -> bool:
    return all(
        op.name in _CHEAP or not (DEFINITIONS[op.name].cost or op.regions)
        for op in ops_of(generic.body)
    )
