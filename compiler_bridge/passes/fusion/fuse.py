"""Merges generics into the kernels that read them."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import extents, functions, indices_of
from compiler_bridge.ir.index import Var
from compiler_bridge.ir.ops import Op, Value, arguments, inherit_name
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.ir.tensor_builder import TensorBuilder
from compiler_bridge.passes.fusion.plan import Kernel, Planner


class Fuse(Pass):
    """Views and elementwise producers, epilogues, and whole rows such as a softmax's."""

    name = "fuse"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        bindings = compilation.target.limit("maxStorageBuffersPerShaderStage")
        for function in functions(module):
            constness = Constness(function, compilation.storage)
            # Readers come first, so that each finds the generics that it inlines unchanged.
            for kernel in Planner(function, bindings, compilation.profile, constness).plan():
                if kernel.inlined:
                    _rebuild(kernel)
            remove_dead_ops(function.body)


def _rebuild(kernel: Kernel) -> None:
    root = kernel.root
    b = TensorBuilder.before_op(root)
    b.transparent, b.lines = kernel.inlined, set(root.attrs["lines"])
    loop_vars = tuple(
        Var.below(var.name, n) for var, n in zip(root.vars, extents(root.vars), strict=True)
    )

    def body(current: Sequence[Value]) -> list[Value]:
        indices = indices_of(loop_vars)
        values = Copier(b).body(root, indices, current)
        return values + [value for op in kernel.extra for value in b.inlined(op, indices)]

    replaced = [x for op in (root, *kernel.extra) for x in op.outputs]
    scope = b.region(body, [x.type for x in arguments(root.body)], loop_vars, body=True)
    types = [x.type for x in replaced]
    fused = b.structured(
        root.name, root.inputs, types, [scope], **{**root.attrs, "vars": loop_vars}
    )
    for old, new in zip(replaced, fused.outputs, strict=True):
        old.replace_all_uses_with(inherit_name(new, old))
    root.remove()
