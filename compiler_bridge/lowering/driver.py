"""The pass that replaces a source module with its entry functions, in the core."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import CompileError, Diagnostic, Position, Refusal
from compiler_bridge.ir.core import Port, Signature
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.index import INT32_MAX, INT32_MIN, Index, Var
from compiler_bridge.ir.ops import (
    Op,
    Value,
    add_arguments,
    arguments,
    new_block,
    ops_of,
    set_name,
    walk,
    yielded,
)
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.ir.types import DYNAMIC, scalar, signless, tensor
from compiler_bridge.lowering import state
from compiler_bridge.lowering.context import Lowering, bundled, flattened
from compiler_bridge.lowering.entry import check_calls, entry_functions
from compiler_bridge.lowering.ports import (
    Argument,
    check_options,
    function_arguments,
    named_outputs,
)
from compiler_bridge.lowering.watch import return_watched

_LARGEST_EXTENT = 2**30
# An f64 constant that only these touch is rounded to f32 as the source itself asks.
_ONLY_MOVES = (
    "core.constant",
    "core.generic",
    "core.load",
    "core.yield",
    "arith.constant",
    "arith.truncf",
)


class LowerToCore(Pass):
    """Inlines calls, binds `?` sizes, folds constants, and lowers every dialect."""

    name = "lower-to-core"
    level = Level.TENSORS

    def apply(self, module: Op, compilation: Compilation) -> None:
        sources = entry_functions(module, compilation)
        check_options(sources, compilation)
        # With several functions, the types that were given are those of the first.
        given = [compilation.input_types, *[None] * (len(sources) - 1)]
        lowered = [_lower(*pair, module, compilation) for pair in zip(sources, given, strict=True)]
        state.settle(lowered, compilation)
        # Equal kernels become one, and they tell sizes apart by name.
        sizes = (var for function in lowered for var in function.attrs["signature"].sizes)
        for number, var in enumerate(sizes):
            var.name = f"s{number}"
        for op in ops_of(module.body):
            module.body.detach_op(op)
        module.attrs = {}
        module.body.add_ops(lowered)


def _lower(source: Op, types: list[str] | None, module: Op, compilation: Compilation) -> Op:
    check_calls(module, source, compilation)
    b = Lowering(new_block(), compilation, module)
    b.position = source.position
    declared = function_arguments(source, types, compilation)
    results, interface = [], _interface(b, source)
    try:
        values = iter([(_parameter if x.is_parameter else _argument)(b, x) for x in declared])
        given = bundled([x.type for x in arguments(source.body)], values)
        given = interface.arguments(given) if interface else given
        results = list(flattened(b.inline(source.body, given)))
        results = interface.results(results) if interface else results
    except Refusal as refusal:
        b.errors[Diagnostic.at(source.position, str(refusal))] = None
    if b.errors:
        raise CompileError(sorted(b.errors, key=lambda error: (error.line, error.column)))
    inputs = [Port(x.name, x.type.dtype) for x in declared if not x.is_parameter]
    outputs = [Port(name, type.dtype) for name, type in named_outputs(source, b.symbols)]
    if len(outputs) != len(results):
        raise CompileError.at(source.position, "a function can only return tensors and scalars")
    _require_word_sizes(b)
    logs = interface.logs() if interface else []
    outputs += [Port(f"log{k}", "i32") for k in range(len(logs))]
    state.keep(b, {name: x.tensor for name, x in b.memory.globals.items() if not x.is_constant})
    b.block.add_op(Op("core.yield", [*results, *logs], position=source.position))
    remove_dead_ops(b.block)
    _warn_of_f64(b.block, source.position, compilation)
    signature = Signature(inputs, outputs, b.solver.sources)
    attrs: dict[str, object] = {"sym_name": source.sym_name, "signature": signature}
    if logs:
        attrs |= {"logs": len(logs), "formats": b.memory.formats}
    if donated := [k for k, x in enumerate(arguments(b.block)) if x in compilation.donated]:
        attrs["donated"] = donated
    function = Op("core.function", (), (), attrs, [b.block], source.position)
    return_watched(function)
    return function


def _interface(b: Lowering, source: Op) -> Any:
    """A program that has no memory and prints nothing need not import all that those take."""
    effects = b.effects(source)
    if not (effects.uses_memory or effects.prints):
        return None
    return import_module(f"{__package__}.memory.interface").Interface(b, source)


def _parameter(b: Lowering, declared: Argument) -> Value:
    """A weight whose elements are given at load, under the argument's name."""
    shape = tuple([int(n) for n in declared.type.shape if isinstance(n, int)])
    b.solver.checked_shape(shape)
    weight = b.dense(Dense(declared.type.dtype, shape, None, declared.name))
    return set_name(weight, declared.name)


def _argument(b: Lowering, declared: Argument) -> Value:
    """Add an argument to the core function, and give it as a tensor."""
    type = declared.type
    shape: list[Index] = []
    for axis, extent in enumerate(type.shape):
        if extent == DYNAMIC:
            var = Var(f"s{len(b.solver.sources)}", 0, _LARGEST_EXTENT)
            b.solver.sources[var] = (len(b.block.args), axis)
            extent = var.expr
        shape.append(extent)
    b.solver.checked_shape(shape)
    dtype = signless(type.dtype)
    is_scalar = type.container == "scalar"
    [argument] = add_arguments(b.block, [scalar(dtype) if is_scalar else tensor(shape, dtype)])
    set_name(argument, declared.name)
    if declared.is_donated and not is_scalar:
        b.compilation.donated.add(argument)
    return b.generate((), lambda _: argument) if is_scalar else argument


def _require_word_sizes(b: Lowering) -> None:
    """Sizes reach kernels as 32 bits."""
    for var, (position, axis) in b.solver.sources.items():
        argument = arguments(b.block)[position]
        if axis is None and argument.type.dtype == "i64":
            message = f"%{argument.name_hint} is used as a size, so it must fit in 32 bits"
            for size in (var.expr - INT32_MIN, INT32_MAX - var.expr):
                attrs = {"size": size, "message": message}
                b.block.add_op(Op("core.require", attrs=attrs, position=b.position))


def _warn_of_f64(body: Block, start: Position, compilation: Compilation) -> None:
    """Where f64 is passed, returned or computed in. Constants were folded in true f64."""

    def has_f64(*values: Value) -> bool:
        return any("f64" in x.type.dtype for x in values)

    ops = (op for op in walk(body) if op.name not in _ONLY_MOVES)
    place = next((op.position for op in ops if has_f64(*op.inputs, *op.outputs)), None)
    if has_f64(*arguments(body)) or (place is None and has_f64(*yielded(body))):
        place = start
    if place is not None:
        message = "WebGPU has no f64, so it is computed in f32: expect about 7 digits"
        compilation.warn(place, message)
