"""Merges generics into the kernels that read them."""

from __future__ import annotations

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import functions
from compiler_bridge.ir.ops import Op
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.passes.fusion.duplicates import merge_duplicates
from compiler_bridge.passes.fusion.groups import rebuild
from compiler_bridge.passes.fusion.plan import Planner
from compiler_bridge.passes.fusion.prologues import fuse_prologues


class Fuse(Pass):
    """Views and elementwise producers, epilogues, and whole rows such as a softmax's."""

    name = "fuse"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        for function in functions(module):
            if merge_duplicates(function, compilation.profile):
                remove_dead_ops(function.body)
            # Readers come first, so that each finds the generics that it inlines unchanged.
            for group in Planner(function, compilation).plan():
                if group.inlined:
                    rebuild(group.root, group.inlined, group.stored)
            remove_dead_ops(function.body)
            if fuse_prologues(function, compilation):
                remove_dead_ops(function.body)
