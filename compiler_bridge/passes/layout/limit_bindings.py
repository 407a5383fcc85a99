"""Fits each kernel in the target's number of storage buffers.

Fusion keeps within the limit, but counts all of a kernel's *parameters* as one buffer: these are
vectors of weights, such as a batch norm's, which can be laid end to end at load. Otherwise only a
single op with very many operands or results is over it.
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.analysis.constness import Constness, is_short_vector
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import KERNELS, extents, functions, host_ops, loaded_tensors
from compiler_bridge.ir.definitions import has_effects
from compiler_bridge.ir.index import Index, delinearize, linearize, product
from compiler_bridge.ir.ops import Op, Value, producer, walk
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values


class LimitBindings(Pass):
    name = "limit-bindings"

    def apply(self, module: Op, compilation: Compilation) -> None:
        limit = compilation.target.limit("maxStorageBuffersPerShaderStage")
        for function in functions(module):
            crowded = [op for op in host_ops(function.body) if _bindings(op) > limit]
            shared = parameters(Constness(function, compilation.storage)) if crowded else set()
            for op in crowded:
                _pack_parameters(op, shared, limit)
                if _bindings(op) <= limit:
                    continue
                for part in (
                    _by_result(op) if len(op.results) > 1 and op.name != "kernel.launch" else [op]
                ):
                    while _bindings(part) > limit:
                        _pack_operands(part, limit)
            if crowded:
                remove_dead_ops(function.body)


def parameters(constness: Constness) -> set[Value]:
    return {x for x in constness.origins if x.type.dtype == "f32" and is_short_vector(x)}


def _pack_parameters(kernel: Op, shared: set[Value], limit: int) -> None:
    parts = [x for x in loaded_tensors(kernel) if x in shared]
    while len(parts) > 1 and _bindings(kernel) > limit:
        parts = [*parts[limit - 1 :], _pack(kernel, parts[: limit - 1])]


def _bindings(op: Op) -> int:
    """A kernel with an assertion also binds the status."""
    return len(loaded_tensors(op)) + len(op.results) + has_effects(op) if op.name in KERNELS else 0


def _by_result(op: Op) -> list[Op]:
    b, domain = TensorBuilder.before_op(op), extents(op.vars)

    def alone(k: int) -> Value:
        if op.name == "core.generic":
            return b.generate(domain, lambda i: Copier(b).body(op, i)[k])

        def write(i: Indices, current: Values) -> tuple[Value, Indices, Values]:
            targets = [*op.inputs[:k], *current, *op.inputs[k + 1 :]]
            condition, position, *values = Copier(b).body(op, i, targets)
            return condition, delinearize(b.as_index(position), targets[k].type.shape), [values[k]]

        return b.scatter([op.inputs[k]], domain, write)[0]

    results = [alone(k) for k in range(len(op.results))]
    replace(op, results)
    return [part for x in results if (part := producer(x))]


def _pack_operands(kernel: Op, limit: int) -> None:
    by_dtype: dict[str, list[Value]] = {}
    for x in loaded_tensors(kernel):
        by_dtype.setdefault(x.type.dtype, []).append(x)
    parts = max(by_dtype.values(), key=len)[: limit - 1]
    if len(parts) < 2:
        message = f"this op reads more element types than a kernel's {limit} buffers can hold"
        raise CompileError.at(kernel.position, message)
    _pack(kernel, parts)


def _pack(kernel: Op, parts: Sequence[Value]) -> Value:
    """Lay several operands of one dtype end to end in a single tensor."""
    starts: list[Index] = [0]
    for x in parts:
        starts.append(starts[-1] + product(x.type.shape))
    b = TensorBuilder.before_op(kernel)

    def element(i: Sequence[Index]) -> Value:
        result = None
        for x, start in zip(parts, starts, strict=False):
            own = b.load(x, delinearize(i[0] - start, x.type.shape))
            result = own if result is None else b.select(b.less(i[0], start), result, own)
        assert result is not None
        return result

    packed = b.generate([starts[-1]], element)
    for op in walk(kernel.body):
        if op.name == "core.load" and (x := op.inputs[0]) in parts:
            position = linearize(op.indices, x.type.shape)
            op.indices = (starts[parts.index(x)] + position,)
            op.operands[0] = packed
    return packed
