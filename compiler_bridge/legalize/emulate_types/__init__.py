"""Brings every number to the types that WGSL has: i1, i32, f32 and pairs of them.

Scalar ops are replaced by rules. All other ops only carry values, and are retyped in place.
Tensor types stay, since they say what a buffer's words mean.
"""

from __future__ import annotations

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import CompileError, Refusal
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.definitions.scalar_ops import SCALAR_OPS
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, retype, walk
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.types import Type, is_complex, is_float, signless
from compiler_bridge.legalize.calls import call, is_register
from compiler_bridge.legalize.emulate_types import conversions, floats, i64, integers
from compiler_bridge.legalize.emulate_types.site import HELD_IN, Ranges, Site

# `opt` can run this pass on a source, where these still stand.
_SOURCE_OPS = ("arith.index_cast", "arith.index_castui", "complex.constant")
# The ops whose i1 operands WGSL's bool can stand for.
_LOGICAL = ("arith.andi", "arith.ori", "arith.xori", "arith.select")


def _is_scalar_op(op: Op) -> bool:
    named = op.name in SCALAR_OPS or op.name in _SOURCE_OPS
    return named and len(op.results) == 1 and is_register(op.result.type)


def _is_legal(op: Op) -> bool:
    dtype = op.result.type.dtype
    if dtype in HELD_IN or (dtype == "i1" and op.name in conversions.RULES):
        return False
    for operand in op.inputs:
        source = operand.type.dtype
        if source in HELD_IN:
            return False
        if source == "i1" and op.name not in _LOGICAL:
            return op.name == "arith.extui" and dtype == "i32"
    return True


def _emulate(site: Site) -> Value:
    if site.name in ("arith.constant", "complex.constant"):
        return conversions.constant(site)
    if site.name in conversions.RULES:
        return conversions.RULES[site.name](site)
    if site.name == "arith.select":
        return i64.select(site) if site.dtype == "i64" else site.b.select(*site.operands)
    if site.name.startswith("complex."):
        callee = site.name.replace(".", "_")
        return call(site.b, callee, *site.operands, dtype=HELD_IN.get(site.dtype, site.dtype))
    if is_float(site.source):
        return floats.emulate(site)
    if is_complex(site.source):
        raise Refusal("complex numbers take the ops of the complex dialect")
    return i64.emulate(site) if site.source == "i64" else integers.emulate(site)


def _emulated(type: Type) -> Type:
    held = type.dtype in HELD_IN and is_register(type)
    return type.with_dtype(HELD_IN[type.dtype]) if held else type


def _emulate_in(block: Block) -> None:
    # Dtypes are noted first, since replacing an op changes those of its users' operands.
    pending = []
    carried = list(arguments(block))
    for op in walk(block):
        if not _is_scalar_op(op):
            carried += op.outputs
            for inner in op.blocks:
                carried += arguments(inner)
        elif not _is_legal(op):
            pending.append((op, [value.type.dtype for value in (*op.inputs, op.result)]))
    for value in carried:
        retype(value, _emulated(value.type))
    builders: dict[Block, Builder] = {}
    ranges: Ranges = {}
    for op, dtypes in pending:
        assert op.parent is not None
        b = builders.get(op.parent) or builders.setdefault(op.parent, Builder(op.parent))
        b.before, b.position = op, op.position
        *sources, dtype = (name if name == "index" else signless(name) for name in dtypes)
        try:
            replace(op, [_emulate(Site(b, op, sources, dtype, ranges))])
        except Refusal as refusal:
            raise CompileError.at(op.position, f"{op.name}: {refusal}") from None
    if pending:
        remove_dead_ops(block)


class EmulateTypes(Pass):
    name = "emulate-types"
    level = Level.REGISTERS

    def apply(self, module: Op, compilation: Compilation) -> None:
        for function in ops_of(module.body):
            if function.name == "func.func":
                sides = function.attrs["function_type"]
                function.attrs["function_type"] = tuple(list(map(_emulated, s)) for s in sides)
            for block in function.blocks if function.name != "core.function" else ():
                _emulate_in(block)
