"""The arith dialect."""

from __future__ import annotations

from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.types import scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    SHARED_SYNTAX,
    check_arity,
    conversion,
    family,
    operands_and_attributes,
    truth_like,
    typed,
    uniform,
)

PREDICATES = {
    "arith.cmpi": ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
    "arith.cmpf": (
        *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
        *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
    ),
}
_ROUNDING_MODES = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")
_ROUNDED = "truncf convertf addf subf mulf divf"


_compared = typed(truth_like, 2)


def constant(p: Parser, op: Draft) -> None:
    p.attr_dict(op)
    start = p.start
    if p.token in ("true", "false"):
        op.attrs["value"] = int(p.take() == "true")
        op.types = [p.type() if p.accept(":") else scalar("i1")]
        if op.types[0] != scalar("i1"):
            p.fail(f"true and false are of type i1, not {op.types[0]}", start)
    elif p.at_number():
        text = p.take()
        if text == "-":
            text += p.take()
        if not p.accept(":"):
            p.expected("':' and the constant's type")
        op.types = [p.type()]
        op.attrs["value"] = p.typed_number(text, op.types[0], start)
    else:
        op.attrs["value"] = value = p.attribute()
        if not isinstance(value, Dense):
            p.fail("expected a number, true, false or dense<...>", start)
        op.types = [p.constant_type]


def check_constant(p: Parser, op: Draft) -> None:
    value = op.attrs.get("value")
    if len(op.types) != 1 or not isinstance(value, Dense | int | float):
        p.fail(f"{op.name} needs one result, and a number or dense<...> as its value", op.start)
    type = op.types[0]
    if isinstance(value, Dense):
        fits = type.container != "scalar" and (type.dtype, type.shape) == (value.dtype, value.shape)
    else:
        fits = type.container == "scalar" and (isinstance(value, int) or "f" in type.dtype)
        op.attrs["value"] = value + 0 if isinstance(value, bool) else value
    if not fits:
        p.fail(f"this constant's value is not of its type, {type}", op.start)


def _compare(p: Parser, op: Draft) -> None:
    op.attrs["predicate"] = p.string() if p.at_string() else p.keyword(*PREDICATES[op.name])
    p.expect(",")
    _compared(p, op)


def _name_predicate(p: Parser, op: Draft) -> None:
    predicates, predicate = PREDICATES[op.name], op.attrs.get("predicate")
    if isinstance(predicate, int) and 0 <= predicate < len(predicates):
        op.attrs["predicate"] = predicates[predicate]
    elif predicate not in predicates:
        p.fail(f"{op.name}'s predicate must be one of {', '.join(predicates)}", op.start)


def _select(p: Parser, op: Draft) -> None:
    operands_and_attributes(p, op)
    check_arity(p, op, 3)
    p.expect(":")
    first = p.type()
    condition, type = (first, p.type()) if p.accept(",") else (scalar("i1"), first)
    p.check_types(op.operands, [condition, type, type])
    op.types = [type]


def _with_carry(p: Parser, op: Draft) -> None:
    uniform(2)(p, op)
    p.expect(",")
    op.types.append(p.type())


def _rounded(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    if len(op.operands) == 1 and p.at_operand():
        p.expected("','")
    if p.token in _ROUNDING_MODES:
        op.attrs["roundingmode"] = p.take()
    SHARED_SYNTAX.get(op.name, conversion)(p, op)


def _name_rounding(p: Parser, op: Draft) -> None:
    mode = op.attrs.get("roundingmode")
    if isinstance(mode, int) and 0 <= mode < len(_ROUNDING_MODES):
        op.attrs["roundingmode"] = _ROUNDING_MODES[mode]
    elif mode is not None and mode not in _ROUNDING_MODES:
        p.fail(f"a rounding mode is one of {', '.join(_ROUNDING_MODES)}", op.start)


SYNTAX: dict[str, Syntax] = {
    **SHARED_SYNTAX,
    **family("arith", "mulsi_extended mului_extended", typed(lambda type: [type, type], 2)),
    **family("arith", "cmpi cmpf", _compare),
    **family("arith", "addui_extended subui_extended", _with_carry),
    **family("arith", _ROUNDED, _rounded),
    "arith.constant": constant,
    "arith.select": _select,
}
NORMALIZE: dict[str, Syntax] = {
    **family("arith", "cmpi cmpf", _name_predicate),
    "arith.constant": check_constant,
    **family("arith", _ROUNDED, _name_rounding),
}
