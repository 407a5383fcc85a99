"""Turns a dispatch into several: a choice between its variants, and pieces of a very long one.

An operating system resets a GPU that takes about two seconds over one submit, and a runtime can
only submit between dispatches. So a long one is cut into pieces of its workgroups, each of which
is told its first workgroup by one more push constant.
"""

from __future__ import annotations

from typing import Any

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import VECTOR, extents, functions, indexed, kernels, launch_of, typical
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, Var, bounds, ceil_divide
from compiler_bridge.ir.ops import Op, Value, append, clone, new_block, ops_of, take_ops
from compiler_bridge.ir.types import Type, scalar, tensor

# Where sizes are left open, a long dispatch is always cut into so many pieces.
_OPEN_PIECES = 16
_MOST_PIECES = 1024
# A kernel with open sizes may grow too long if it typically does this share of the limit.
_OPEN_SHARE = 2**11


class ExpandDispatches(Pass):
    name = "expand-dispatches"

    def apply(self, module: Op, compilation: Compilation) -> None:
        expander = _Expander(module, compilation)
        for function in functions(module):
            expander.expand(function.body)


def _changed(dispatch: Op, **attrs: Any) -> Op:
    own = {key: value for key, value in dispatch.attrs.items() if key not in ("variant", "size")}
    return Op(dispatch.name, dispatch.inputs, (), own | attrs, (), dispatch.position)


def _choice(size: Index, then: list[Op], otherwise: list[Op]) -> list[Op]:
    blocks = [new_block(), new_block()]
    blocks[0].add_ops(then)
    blocks[1].add_ops(otherwise)
    return [Op("core.choose", (), (), {"size": size}, blocks, then[0].position)]


class _Expander:
    def __init__(self, module: Op, compilation: Compilation) -> None:
        self.module, self.limit = module, compilation.profile.dispatch_flops
        self.may_choose = compilation.program_version == 2
        self.kernels = {op.sym_name: op for op in kernels(module)}

    def expand(self, block: Block) -> None:
        for op in ops_of(block):
            for inner in op.blocks:
                self.expand(inner)
            if op.name == "core.dispatch" and ("variant" in op.attrs or self._may_be_long(op)):
                commands = self._cut(op) if self._may_be_long(op) else [_changed(op)]
                if "variant" in op.attrs:
                    commands = _choice(
                        op.size, [_changed(op, kernel=op.attrs["variant"])], commands
                    )
                block.insert_ops_before(commands, op)
                op.remove()

    def _may_be_long(self, op: Op) -> bool:
        if isinstance(op.flops, int):
            return op.flops > self.limit
        return self.may_choose and typical(op.flops) * _OPEN_SHARE >= self.limit

    def _cut(self, op: Op) -> list[Op]:
        groups = extents(launch_of(self.kernels[op.kernel]).vars)[0]
        count = _OPEN_PIECES
        if isinstance(op.flops, int):
            count = min(2 * -(-op.flops // self.limit), _MOST_PIECES, max(bounds(groups)[1], 1))
        each = ceil_divide(groups, count)
        name, shares = (
            f"{op.kernel}_piece",
            {"flops": op.flops // count, "bytes": op.bytes // count},
        )
        if name not in self.kernels:
            self._add_piece_kernel(op, name, each)
        pieces = [
            _changed(op, kernel=name, words=[*op.words, each * k], **shares) for k in range(count)
        ]
        return (
            pieces
            if isinstance(op.flops, int)
            else _choice(self.limit - op.flops, [_changed(op)], pieces)
        )

    def _add_piece_kernel(self, dispatch: Op, name: str, groups: Index) -> None:
        whole = self.kernels[dispatch.kernel]
        self.kernels[name] = kernel = clone(whole, {})
        kernel.sym_name = name
        self.module.body.insert_op_after(kernel, whole)
        launch, ordinal = launch_of(kernel), len(dispatch.words)
        ops, (group, thread), own = (
            take_ops(launch.body),
            launch.vars,
            Var.below("piece_group", groups),
        )

        def add(name: str, operands: list[Value], types: list[Type], **attrs: Any) -> Op:
            append(launch.body, op := Op(name, operands, types, attrs, position=launch.position))
            return op

        # The sizes come first, since they count the workgroups.
        sized = max((k + 1 for k, op in enumerate(ops) if op.name == "core.size"), default=0)
        for op in ops[:sized]:
            append(launch.body, op)
        dtype = vector_dtype(VECTOR, "i32")
        words = add("hal.interface.binding.subspan", [], [tensor([ordinal // VECTOR + 1], dtype)])
        place = add("arith.constant", [], [scalar("index")], value=ordinal // VECTOR)
        four = add("tensor.extract", [words.result, place.result], [scalar(dtype)])
        first = add(
            "vector.extract", [four.result], [scalar("i32")], static_position=[ordinal % VECTOR]
        )
        operands, attrs = indexed(
            (), [Var("first", 0, group.high, value=first.result).expr + own.expr]
        )
        add("kernel.let", list(operands), [], vars=(group,), guarded=True, **attrs)
        for op in ops[sized:]:
            append(launch.body, op)
        launch.vars = (own, thread)
