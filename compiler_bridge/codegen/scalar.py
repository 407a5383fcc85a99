"""Prints the scalar types, constants and ops that are left after legalization."""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Sequence

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import number
from compiler_bridge.ir.dense import Number, representable
from compiler_bridge.ir.folding import fold
from compiler_bridge.ir.index import INT32_MIN
from compiler_bridge.ir.ops import Op
from compiler_bridge.ir.types import ELEMENTS

_TYPES = {
    "i1": "bool",
    "i32": "i32",
    "f32": "f32",
    "vector<2xi32>": "vec2i",
    "vector<2xf32>": "vec2f",
    "vector<4xi32>": "vec4i",
}
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
# {0} is an operand as it is, {u[0]} the same as a u32, and {type} the result's type.
_TEMPLATES = {
    "arith.addf": "{0} + {1}",
    "arith.subf": "{0} - {1}",
    "arith.mulf": "{0} * {1}",
    "arith.divf": "{0} / {1}",
    "arith.negf": "-{0}",
    "arith.maximumf": "max({0}, {1})",
    "arith.minimumf": "min({0}, {1})",
    "arith.maxnumf": "max({0}, {1})",
    "arith.minnumf": "min({0}, {1})",
    "arith.addi": "{0} + {1}",
    "arith.subi": "{0} - {1}",
    "arith.muli": "{0} * {1}",
    "arith.divsi": "{0} / {1}",
    "arith.divui": "i32({u[0]} / {u[1]})",
    "arith.remui": "i32({u[0]} % {u[1]})",
    "arith.andi": "{0} & {1}",
    "arith.ori": "{0} | {1}",
    "arith.xori": "{0} ^ {1}",
    "arith.shli": "{0} << {u[1]}",
    "arith.shrsi": "{0} >> {u[1]}",
    "arith.shrui": "i32({u[0]} >> {u[1]})",
    "arith.maxsi": "max({0}, {1})",
    "arith.minsi": "min({0}, {1})",
    "arith.maxui": "i32(max({u[0]}, {u[1]}))",
    "arith.minui": "i32(min({u[0]}, {u[1]}))",
    "arith.select": "select({2}, {1}, {0})",
    "arith.extui": "i32({0})",
    "arith.sitofp": "f32({0})",
    "arith.bitcast": "bitcast<{type}>({0})",
    "math.absf": "abs({0})",
    "math.absi": "abs({0})",
    "math.floor": "floor({0})",
    "math.ceil": "ceil({0})",
    "math.trunc": "trunc({0})",
    "math.roundeven": "round({0})",
    "math.sqrt": "sqrt({0})",
    "math.rsqrt": "inverseSqrt({0})",
    "math.ctlz": "countLeadingZeros({0})",
    "math.cttz": "countTrailingZeros({0})",
    "math.ctpop": "countOneBits({0})",
}
_DIVISIONS = ("arith.divsi", "arith.divui", "arith.remui")
_SHIFTS = ("arith.shli", "arith.shrsi", "arith.shrui")
_OPAQUE = {"f32": "opaque", "i32": "opaque_i32"}
_NUMBER = re.compile(r"\(?(?:i32\()?(-?\d[\d.e+-]*)([if]?)\)*")
_TRUTHS = {"false": 0, "true": 1}
_SMALLEST_NORMAL = 2.0**-126
_LARGEST = (2 - 2.0**-23) * 2.0**127


def wgsl_type(dtype: str) -> str:
    return _TYPES[dtype]


def _float_literal(value: float) -> str:
    value = representable(value, "f32")
    if math.isnan(value):
        sign, payload = struct.pack(">f", value)[0] >> 7, struct.pack(">f", abs(value)).hex()
        if not sign and payload == "7fc00000":
            return "not_a_number()"
    elif value == math.inf:
        return "infinity()"
    elif _SMALLEST_NORMAL <= abs(value) <= _LARGEST or repr(value) == "0.0":
        # WGSL rejects digits beyond the largest f32, even where they round to it.
        candidates = (float(f"{value:.{digits}g}") for digits in (6, 7, 8, 9))
        fitting = (x for x in candidates if abs(x) <= _LARGEST and representable(x, "f32") == value)
        return f"{next(fitting, value)!r}f"
    return f"from_bits(0x{struct.pack('>f', value).hex()}u)"


def literal(value: Number, dtype: str) -> str:
    """A constant. One that WGSL cannot spell, or that a driver may lose, is made at run time."""
    if dtype == "f32":
        return _float_literal(value)
    if dtype == "i1":
        return "true" if value else "false"
    if dtype == "vector<2xf32>":
        return f"vec2f({_float_literal(value.real)}, {_float_literal(value.imag)})"
    if dtype == "vector<2xi32>":
        return f"vec2i({literal(value, 'i32')}, {literal(value >> 32, 'i32')})"
    word = representable(value, "i32")
    return f"i32({word})" if word == INT32_MIN else f"{word}i"


def _value(operand: str) -> Number | None:
    """The number that an operand spells, if it is a literal."""
    match = _NUMBER.fullmatch(operand)
    if match is None:
        return _TRUTHS.get(operand)
    return representable(float(match[1]), "f32") if match[2] == "f" else int(match[1])


def _unsigned(operand: str) -> str:
    value = _value(operand)
    return f"u32({operand})" if value is None else f"{value % 2**32}u"


def _template(op: Op) -> str:
    if op.name in ("arith.cmpi", "arith.cmpf"):
        predicate = op.attrs["predicate"]
        relation = _RELATIONS[predicate[-2:]]
        if op.name == "arith.cmpi" and predicate[0] == "u":
            return f"{{u[0]}} {relation} {{u[1]}}"
        return f"{{0}} {relation} {{1}}"
    if op.name == "arith.xori" and op.result.type.dtype == "i1":
        return "!{0}" if number(op.inputs[1]) else "{0} != {1}"
    if op.name == "vector.extract":
        return "{0}." + "xyzw"[op.attrs["static_position"][0]]
    if op.name not in _TEMPLATES:
        raise CompileError.at(op.position, f"{op.name} on {op.result.type} has no form in WGSL")
    return _TEMPLATES[op.name]


def _filled(op: Op, operands: Sequence[str]) -> str:
    template = _template(op)
    unsigned = list(map(_unsigned, operands)) if "{u[" in template else ()
    return template.format(*operands, u=unsigned, type=wgsl_type(op.result.type.dtype))


def _on_literals(op: Op, operands: Sequence[str], values: Sequence[Number]) -> str:
    """WGSL would evaluate this as it creates the shader, and reject overflow, NaN or infinity."""
    sources, dtype = [x.type.dtype for x in op.inputs], op.result.type.dtype
    if dtype in ELEMENTS and (results := fold(op.name, values, sources, [dtype], op.attrs)):
        return literal(results[0], dtype)
    return _filled(op, [f"{_OPAQUE[sources[0]]}({operands[0]})", *operands[1:]])


def expression(op: Op, operands: Sequence[str]) -> str:
    """The WGSL for an op with one result. A compound operand comes in parentheses."""
    if op.name == "arith.constant":
        return literal(op.attrs["value"], op.result.type.dtype)
    if op.name == "wgsl.call":
        return f"{op.attrs['callee']}({', '.join(operands)})"
    values = list(map(_value, operands))
    if None not in values:
        return _on_literals(op, operands, values)
    # WGSL rejects a literal divisor of zero, a literal shift as wide as the word, and `--x`.
    if op.name in _DIVISIONS and values[1] == 0:
        operands = [operands[0], "opaque_zero"]
    elif op.name in _SHIFTS and values[1] is not None:
        operands = [operands[0], str(values[1] % 32)]
    elif op.name == "arith.negf" and operands[0].startswith("-"):
        operands = [f"({operands[0]})"]
    return _filled(op, operands)
