"""WGSL evaluates an op on literals as it creates a shader, and rejects what a program may well do.

That is: overflow, NaN and infinity; a literal divisor of 0; a literal shift as wide as the word;
and a literal index out of range, though nothing uses its element. Writing out a loop makes new
such ops. Each is folded here, or given an operand that WGSL cannot see through.
"""

from __future__ import annotations

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import kernels, launch_of, number
from compiler_bridge.ir.definitions.scalar_ops import SCALAR_OPS
from compiler_bridge.ir.elements import ELEMENTS, WORD_BITS
from compiler_bridge.ir.folding import fold
from compiler_bridge.ir.index import INT32_MAX, bounds, product
from compiler_bridge.ir.ops import Op, Value, producer, walk
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.ir.types import scalar

_DIVISIONS = ("arith.divsi", "arith.divui", "arith.remui")
_SHIFTS = ("arith.shli", "arith.shrsi", "arith.shrui")
_ACCESSES = ("core.load", "kernel.load", "kernel.store", "kernel.atomic", "kernel.update")
_OPAQUE = {"f32": "opaque", "i32": "opaque_i32"}


class HideConstantErrors(Pass):
    name = "hide-constant-errors"

    def apply(self, module: Op, compilation: Compilation) -> None:
        for kernel in kernels(module):
            for op in walk(launch_of(kernel).body):
                if op.name in _ACCESSES:
                    _keep_in_range(op)
                elif op.inputs and op.name in SCALAR_OPS and number(op.inputs[-1]) is not None:
                    _hide(op)


def _keep_in_range(access: Op) -> None:
    [position], memory = access.indices, access.inputs[0]
    if isinstance(position, int):
        count = bounds(product(memory.type.shape))[1] if producer(memory) else INT32_MAX
        access.indices = (position if 0 <= position < count else 0,)


def _before(op: Op, name: str, operands: list[Value], dtype: str, **attrs: object) -> Value:
    assert op.parent is not None
    made = Op(name, operands, [scalar(dtype)], attrs, position=op.position)
    op.parent.insert_op_before(made, op)
    return made.result


def _make_opaque(op: Op, position: int) -> None:
    x = op.inputs[position]
    if callee := _OPAQUE.get(x.type.dtype):
        op.operands[position] = _before(op, "wgsl.call", [x], x.type.dtype, callee=callee)


def _hide(op: Op) -> None:
    values, dtype = [number(x) for x in op.inputs], op.result.type.dtype
    if None not in values:
        sources = [x.type.dtype for x in op.inputs]
        if dtype in ELEMENTS and (folded := fold(op.name, values, sources, [dtype], op.attrs)):
            replace(op, [_before(op, "arith.constant", [], dtype, value=folded[0])])
            return
        _make_opaque(op, 0)
    if op.name in _DIVISIONS and values[1] == 0:
        _make_opaque(op, 1)
    elif op.name in _SHIFTS and (shift := values[1]) is not None and not 0 <= shift < WORD_BITS:
        op.operands[1] = _before(op, "arith.constant", [], "i32", value=shift % WORD_BITS)
