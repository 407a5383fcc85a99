"""How MLIR's own ops are printed. A function returns None for an op that does not fit its form."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from compiler_bridge.ir import literals
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.elements import FLOAT_PAIR
from compiler_bridge.ir.op_families import BINARY, CLASSIFIERS, CONVERSIONS, PARTS, UNARY
from compiler_bridge.ir.ops import Op, arguments
from compiler_bridge.ir.types import is_complex
from compiler_bridge.ir.writer import Writer

Form: TypeAlias = Callable[[Writer, Op], "str | None"]

_DYNAMIC_ENTRY = -(2**63)
_CALLING_ATTRIBUTES = (
    "webgpu.functions",
    "webgpu.parameters",
    "argument_names",
    "result_names",
    "donated",
)


def _plain(form: Form, operands: int | None = None, results: int | None = 1) -> Form:
    """A form for ops with no region, and this many operands and results."""

    def checked(p: Writer, op: Op) -> str | None:
        fits = operands in (None, len(op.inputs)) and results in (None, len(op.outputs))
        return form(p, op) if fits and not op.regions else None

    return checked


def _keyword_attributes(p: Writer, op: Op) -> str:
    """Those of a module or a function that say how it is called, and a space."""
    text = p.dictionary({name: op.attrs.get(name) for name in _CALLING_ATTRIBUTES})
    return f"attributes {text} " if text else ""


def _module(p: Writer, op: Op) -> str | None:
    return _keyword_attributes(p, op) + p.region(op.body) if op.blocks else None


def _function(p: Writer, op: Op) -> str | None:
    if "function_type" not in op.attrs:
        return None
    inputs, results = op.attrs["function_type"]
    private = "private " if op.attrs.get("sym_visibility") == "private" else ""
    taken = p.arguments(op.body) if op.blocks else literals.types(inputs)
    text = f"{private}@{literals.identifier(op.attrs['sym_name'])}({taken})"
    if results:
        text += f" -> {literals.result_types(results)}"
    if not op.blocks:
        return text
    return f"{text} {_keyword_attributes(p, op)}{p.region(op.body, label=False)}"


def _call(p: Writer, op: Op) -> str:
    return f"@{literals.identifier(op.attrs['callee'])}({p.values(op.inputs)}) : {p.signature(op)}"


def _terminator(p: Writer, op: Op) -> str:
    return p.typed_values(op.inputs)


def _constant(p: Writer, op: Op) -> str | None:
    value, type = op.attrs.get("value"), op.result.type
    if isinstance(value, Dense):
        return f"{literals.elements(value)} : {type}"
    if not isinstance(value, int | float | complex):
        return None
    is_pair = type.dtype == FLOAT_PAIR
    text = literals.number(value, "complex<f32>" if is_pair else type.dtype)
    if type.container != "scalar":
        return f"dense<{text}> : {type}"
    if is_pair or is_complex(type.dtype):
        return f" [{text[1:-1]}] : {type}"
    return text if type.dtype == "i1" else f"{text} : {type}"


def _by_operand(p: Writer, op: Op) -> str | None:
    """`%a, %b : f32`, which is the first operand's type."""
    if not op.inputs:
        return None
    return f"{p.values(op.inputs)}{p.attributes(op, 'predicate')} : {op.inputs[0].type}"


def _by_operands(p: Writer, op: Op) -> str:
    return f"{p.values(op.inputs)}{p.attributes(op)} : {p.types(op.inputs)}"


def _by_result(p: Writer, op: Op) -> str:
    return f"{p.values(op.inputs)}{p.attributes(op)} : {p.types(op.outputs)}".lstrip()


def _conversion(p: Writer, op: Op) -> str:
    return f"{_by_operands(p, op)} to {op.result.type}"


def _compare(p: Writer, op: Op) -> str:
    return f"{op.attrs['predicate']}, {_by_operand(p, op)}"


def _select(p: Writer, op: Op) -> str:
    condition = op.inputs[0].type
    written = "" if condition.container == "scalar" else f"{condition}, "
    return f"{p.values(op.inputs)} : {written}{op.result.type}"


def _empty(p: Writer, op: Op) -> str:
    return f"({p.values(op.inputs)}) : {op.result.type}"


def _extract(p: Writer, op: Op) -> str | None:
    if not op.inputs:
        return None
    source, *indices = op.inputs
    return f"{p.value(source)}[{p.values(indices)}] : {source.type}"


def _lane(p: Writer, op: Op) -> str | None:
    position = op.attrs.get("static_position")
    if not isinstance(position, list | tuple) or _DYNAMIC_ENTRY in position:
        return None
    source = op.inputs[0]
    return f"{p.value(source)}{p.attribute(position)} : {op.result.type} from {source.type}"


def _push_constant(p: Writer, op: Op) -> str:
    alignment = f" alignment({op.attrs['alignment']})" if "alignment" in op.attrs else ""
    return f"[{op.attrs['ordinal']}]{alignment} : {op.result.type}"


def _structured(p: Writer, op: Op) -> str | None:
    segments = op.attrs.get("operandSegmentSizes")
    if not isinstance(segments, list) or not segments or not isinstance(segments[0], int):
        return None
    inputs, outputs = op.inputs[: segments[0]], op.inputs[segments[0] :]
    text = p.attributes(op, "operandSegmentSizes")
    if inputs:
        text += f" ins({p.typed_values(inputs)})"
    text += f" outs({p.typed_values(outputs)})"
    if op.name == "linalg.generic" and op.blocks:
        text += " " + p.region(op.body)
    return f"{text} -> {p.result_types(op)}" if op.results else text


def _for(p: Writer, op: Op) -> str | None:
    if op.attrs or len(op.blocks) != 1 or not 1 <= len(op.body.args) == len(op.inputs) - 2:
        return None
    counter, *carried = arguments(op.body)
    low, high, step, *initial = map(p.value, op.inputs)
    text = f"{p.value(counter)} = {low} to {high} step {step}"
    if carried:
        pairs = (f"{p.value(a)} = {b}" for a, b in zip(carried, initial, strict=True))
        text += f" iter_args({', '.join(pairs)}) -> ({p.types(op.outputs)})"
    if counter.type.dtype != "index":
        text += f" : {counter.type}"
    return f"{text} {p.region(op.body, label=False)}"


def _if(p: Writer, op: Op) -> str:
    results = f" -> ({p.types(op.outputs)})" if op.results else ""
    return f"{p.values(op.inputs)}{results} " + " else ".join(map(p.region, op.blocks))


def _forms(dialect: str, names: str, form: Form) -> dict[str, Form]:
    return {f"{dialect}.{name}": form for name in names.split()}


UPSTREAM_SYNTAX: dict[str, Form] = {
    "builtin.module": _module,
    "func.func": _function,
    "func.call": _plain(_call, results=None),
    **dict.fromkeys(
        ("func.return", "linalg.yield", "tensor.yield", "scf.yield", "stablehlo.return"),
        _plain(_terminator, results=0),
    ),
    **dict.fromkeys((*UNARY, *BINARY, *CLASSIFIERS, *PARTS), _plain(_by_operand)),
    **dict.fromkeys(("math.fma", "complex.eq", "complex.neq"), _plain(_by_operand)),
    **dict.fromkeys(CONVERSIONS, _plain(_conversion, 1)),
    **_forms("arith", "cmpi cmpf", _plain(_compare, 2)),
    **_forms("arith", "mulsi_extended mului_extended", _plain(_by_operand, 2, 2)),
    **_forms("linalg", "fill copy matmul batch_matmul", _plain(_structured)),
    "arith.addui_extended": _plain(_by_result, 2, 2),
    "arith.constant": _plain(_constant, 0),
    "arith.select": _plain(_select, 3),
    "complex.create": _plain(_by_result, 2),
    "hal.interface.constant.load": _plain(_push_constant, 0),
    "linalg.generic": _structured,
    "math.fpowi": _plain(_by_operands, 2),
    "scf.for": _for,
    "scf.if": _if,
    "tensor.dim": _plain(_by_operand, 2),
    "tensor.empty": _plain(_empty),
    "tensor.extract": _plain(_extract),
    "tensor.from_elements": _plain(_by_result),
    "vector.extract": _plain(_lane, 1),
    "vector.from_elements": _plain(_by_result),
}
