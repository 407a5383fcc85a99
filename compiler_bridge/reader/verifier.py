"""What must hold between ops: functions are defined once, and calls and returns fit them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from compiler_bridge.diagnostics import Diagnostic
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, parent, terminator
from compiler_bridge.ir.types import Type
from compiler_bridge.reader.block_graphs import BRANCHES
from compiler_bridge.reader.dialects import DIALECTS
from compiler_bridge.reader.parser import Parser
from compiler_bridge.reader.scanner import shortened
from compiler_bridge.reader.types import UNREAD

_RETURNS = ("func.return", "stablehlo.return")
_TERMINATORS = (
    *_RETURNS,
    *("linalg.yield", "tensor.yield", "tosa.yield", "tm_tensor.yield", "shape.assuming_yield"),
    *("scf.yield", "scf.condition", "scf.reduce", "scf.reduce.return", "scf.forall.in_parallel"),
    *("sdy.return", "affine.yield", "vector.yield", "shape.yield", "flow.return"),
    *("gpu.return", "gpu.terminator", "gpu.yield"),
    *("memref.alloca_scope.return", "memref.atomic_yield"),
)
_OPEN_ENDED = (
    *("builtin.module", "spirv.module", "gpu.module"),
    *("func.func", "scf.forall.in_parallel"),
)


def verify(p: Parser, module: Op) -> list[Diagnostic]:
    return [Diagnostic.at(op.position, message) for op, message in _faults(p, module)]


def _faults(p: Parser, module: Op) -> Iterator[tuple[Op, str]]:
    functions: dict[str, Op] = {}
    for op in ops_of(module.body):
        if op.results:
            example = "func.func @main(%x: f32) -> f32 { ... }"
            yield op, f"{shortened(op.name)} must stand in a function, such as {example}"
            return
        if not isinstance(op.attrs.get("sym_name", ""), str):
            yield op, f"{shortened(op.name)}: its sym_name must be a string"
        if op.name != "func.func":
            continue
        name = op.attrs["sym_name"]
        if name in functions:
            yield op, p.redefinition(f"@{name}", functions[name].position.line)
            return
        functions[name] = op
        yield from _function_faults(op)
    for op in p.ops:
        if op.regions and op.name not in _OPEN_ENDED and op.name.partition(".")[0] in DIALECTS:
            yield from _region_faults(op)
        if op.name == "func.call":
            yield from _call_faults(op, functions)
        elif (op.name in _TERMINATORS and op.next_op is not None) or op.name in BRANCHES:
            yield op, f"{op.name} must be the last op in its block"
        elif op.name in ("scf.yield", "affine.yield"):
            yield from _yield_faults(op)
        elif op.name == "func.return" and (owner := parent(op)) and owner.name != "func.func":
            yield op, f"return ends a function, and cannot end a region of {shortened(owner.name)}"


def _spelled(types: Sequence[Type]) -> str:
    return f"({', '.join(map(str, types))})"


def _mismatch(values: Sequence[Value], types: Sequence[Type]) -> str | None:
    """The values' types, if they are not these."""
    found = [value.type for value in values]
    if len(found) == len(types) and all(
        a is UNREAD or a.data == b.data for a, b in zip(found, types, strict=True)
    ):
        return None
    return _spelled(found)


def _function_faults(function: Op) -> Iterator[tuple[Op, str]]:
    if not function.blocks:
        return
    name = "@" + shortened(function.attrs["sym_name"])
    inputs, results = function.attrs["function_type"]
    if found := _mismatch(arguments(function.body), inputs):
        yield function, f"{name} is declared to take {_spelled(inputs)}, but its block has {found}"
    ops = ops_of(function.body)
    if not ops or ops[-1].name not in _RETURNS:
        yield (ops[-1] if ops else function), f"{name} must end with a return"
    elif found := _mismatch(ops[-1].inputs, results):
        yield ops[-1], f"this returns {found}, but {name} is declared to return {_spelled(results)}"


def _region_faults(op: Op) -> Iterator[tuple[Op, str]]:
    for block in op.blocks:
        last = terminator(block) if block.last_op else op
        if last is op or last.name not in _TERMINATORS:
            dialect = op.name.partition(".")[0]
            ending = next((name for name in _TERMINATORS if name.startswith(dialect)), "a yield")
            yield last, f"a region of {shortened(op.name)} must end with {ending}"


def _yield_faults(op: Op) -> Iterator[tuple[Op, str]]:
    owner = parent(op)
    if owner is not None:
        carried = owner.inputs if owner.name == "scf.while" else owner.outputs
        types = [value.type for value in carried]
        if found := _mismatch(op.inputs, types):
            yield (
                op,
                f"this yields {found}, but its {shortened(owner.name)} needs {_spelled(types)}",
            )


def _call_faults(call: Op, functions: dict[str, Op]) -> Iterator[tuple[Op, str]]:
    callee = call.attrs.get("callee")
    name = "@" + shortened(str(callee))
    if not isinstance(callee, str) or callee not in functions:
        yield call, f"func.call: there is no function {name}"
        return
    inputs, results = functions[callee].attrs["function_type"]
    if found := _mismatch(call.inputs, inputs):
        yield call, f"func.call: {name} takes {_spelled(inputs)}, but is given {found}"
    elif found := _mismatch(call.outputs, results):
        yield call, f"func.call: {name} returns {_spelled(results)}, not {found}"
