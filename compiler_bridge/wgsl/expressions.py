"""The WGSL for each op that has one result and no region, from that of its operands."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import number
from compiler_bridge.ir.ops import Op
from compiler_bridge.wgsl.code import Expression, Form
from compiler_bridge.wgsl.literals import type_name

_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
# {0} is an operand as it is, {u[0]} the same as a u32, and {type} the result's type.
_OPERATIONS = {
    "arith.addf": "{0} + {1}",
    "arith.subf": "{0} - {1}",
    "arith.mulf": "{0} * {1}",
    "arith.divf": "{0} / {1}",
    "arith.negf": "-{0}",
    "arith.addi": "{0} + {1}",
    "arith.subi": "{0} - {1}",
    "arith.muli": "{0} * {1}",
    "arith.divsi": "{0} / {1}",
    "arith.andi": "{0} & {1}",
    "arith.ori": "{0} | {1}",
    "arith.xori": "{0} ^ {1}",
}
_SHIFTS = {"arith.shli": "{0} << {u[1]}", "arith.shrsi": "{0} >> {u[1]}"}
_CALLS = {
    "arith.maximumf": "max({0}, {1})",
    "arith.minimumf": "min({0}, {1})",
    "arith.maxnumf": "max({0}, {1})",
    "arith.minnumf": "min({0}, {1})",
    "arith.divui": "i32({u[0]} / {u[1]})",
    "arith.remui": "i32({u[0]} % {u[1]})",
    "arith.shrui": "i32({u[0]} >> {u[1]})",
    "arith.maxsi": "max({0}, {1})",
    "arith.minsi": "min({0}, {1})",
    "arith.maxui": "i32(max({u[0]}, {u[1]}))",
    "arith.minui": "i32(min({u[0]}, {u[1]}))",
    "arith.select": "select({2}, {1}, {0})",
    "arith.extui": "i32({0})",
    "arith.sitofp": "f32({0})",
    "arith.bitcast": "bitcast<{type}>({0})",
    "kernel.matrix_multiply": "subgroupMatrixMultiplyAccumulate({0}, {1}, {2})",
    "kernel.matrix_zero": "{type}()",
    "math.absf": "abs({0})",
    "math.absi": "abs({0})",
    "math.floor": "floor({0})",
    "math.ceil": "ceil({0})",
    "math.trunc": "trunc({0})",
    "math.roundeven": "round({0})",
    "math.sqrt": "sqrt({0})",
    "math.rsqrt": "inverseSqrt({0})",
    "math.fma": "fma({0}, {1}, {2})",
    "math.ctlz": "countLeadingZeros({0})",
    "math.cttz": "countTrailingZeros({0})",
    "math.ctpop": "countOneBits({0})",
}
_SUBGROUP_CALLS = {
    "add": "subgroupAdd({0})",
    "max": "subgroupMax({0})",
    "exclusive_add": "subgroupExclusiveAdd({0})",
    "shuffle": "subgroupShuffle({0}, {u[1]})",
    "shuffle_xor": "subgroupShuffleXor({0}, {u[1]})",
}


def _template(op: Op) -> tuple[str, Form]:
    name = op.name
    if name == "arith.xori" and op.result.type.dtype == "i1":
        return ("!{0}" if number(op.inputs[1]) else "{0} != {1}"), Form.OPERATION
    if name in _OPERATIONS:
        return _OPERATIONS[name], Form.OPERATION
    if name in _CALLS:
        return _CALLS[name], Form.CALL
    if name in _SHIFTS:
        return _SHIFTS[name], Form.COMPARISON
    if name in ("arith.cmpi", "arith.cmpf"):
        relation = _RELATIONS[op.predicate[-2:]]
        is_unsigned = name == "arith.cmpi" and op.predicate[0] == "u"
        return (
            f"{{u[0]}} {relation} {{u[1]}}" if is_unsigned else f"{{0}} {relation} {{1}}",
            Form.COMPARISON,
        )
    if name == "kernel.subgroup":
        return _SUBGROUP_CALLS[op.kind], Form.CALL
    if name == "kernel.builtin":
        return f"i32({op.kind})", Form.CALL
    raise CompileError.at(op.position, f"{name} on {op.result.type} has no form in WGSL")


def _text(op: Op, operands: Sequence[Expression]) -> tuple[str, Form]:
    if op.name == "vector.extract":
        lane = "xyzw"[op.static_position[0]]
        return f"{operands[0].operand}.{lane}", min(operands[0].form, Form.CALL)
    if op.name in ("wgsl.call", "vector.from_elements", "vector.broadcast"):
        callee = op.callee if op.name == "wgsl.call" else type_name(op.result.type.dtype)
        form = Form.NAME if op.name == "vector.broadcast" and not operands[0].form else Form.CALL
        return f"{callee}({', '.join([x.argument for x in operands])})", form
    template, form = _template(op)
    texts = [x.argument if form == Form.CALL else x.operand for x in operands]
    unsigned = []
    if "{u[" in template:
        for x, operand in zip(op.inputs, operands, strict=True):
            value = number(x) if x.type.dtype == "i32" else None
            unsigned.append(f"u32({operand.text})" if value is None else f"{value % 2**32}u")
    return template.format(*texts, u=unsigned, type=type_name(op.result.type.dtype)), form


def expression(op: Op, operands: Sequence[Expression]) -> Expression:
    variables: frozenset[str] = frozenset()
    for operand in operands:
        if operand.variables:
            variables |= operand.variables
    return Expression(*_text(op, operands), variables)
