"""The pass that replaces a source module with one function in the core."""

from __future__ import annotations

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import CompileError, Diagnostic, Position, Refusal
from compiler_bridge.ir.core import Port, Signature
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.index import INT32_MAX, INT32_MIN, Index, Var
from compiler_bridge.ir.ops import (
    Op,
    Value,
    add_arguments,
    arguments,
    new_block,
    ops_of,
    walk,
    yielded,
)
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.ir.types import DYNAMIC, Type, scalar, signless, tensor
from compiler_bridge.lowering.context import Lowering, bundled, flattened
from compiler_bridge.lowering.entry import check_calls, entry_function, input_types, named_inputs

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
        source = entry_function(module, compilation.function)
        check_calls(module, source, compilation)
        b = Lowering(new_block(), compilation, module)
        b.position = source.position
        types = input_types(source, compilation.input_types)
        inputs = [Port(name, type.dtype) for name, type in named_inputs(source)]
        results = []
        try:
            values = iter([_argument(b, *pair) for pair in zip(inputs, types, strict=True)])
            given = bundled([x.type for x in arguments(source.body)], values)
            results = b.inline(source.body, given)
        except Refusal as refusal:
            b.errors[Diagnostic.at(source.position, str(refusal))] = None
        if b.errors:
            raise CompileError(sorted(b.errors, key=lambda error: (error.line, error.column)))
        declared = list(flattened([x.type for x in yielded(source.body)]))
        results = list(flattened(results))
        if len(declared) != len(results):
            raise CompileError.at(source.position, "a function can only return tensors and scalars")
        _require_word_sizes(b)
        b.block.add_op(Op("core.yield", results, position=source.position))
        remove_dead_ops(b.block)
        _warn_of_f64(b.block, source.position, compilation)
        outputs = [Port(f"result{k}", type.dtype) for k, type in enumerate(declared)]
        attrs = {
            "sym_name": source.attrs["sym_name"],
            "signature": Signature(inputs, outputs, b.solver.sources),
        }
        for op in ops_of(module.body):
            module.body.detach_op(op)
        module.attrs = {}
        module.body.add_op(Op("core.function", (), (), attrs, [b.block], source.position))


def _argument(b: Lowering, port: Port, type: Type) -> Value:
    """Add an argument to the core function, and give it as a tensor."""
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
    argument._name = port.name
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
