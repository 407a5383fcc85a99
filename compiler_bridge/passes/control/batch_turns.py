"""Lets a cheap `while` on the host take many turns for each read-back of its condition.

    while test(x): x = step(x)

becomes

    go = test(x)
    do:
        repeat 16 times: x = step(x) if go else x; go = go and test(x)
    while go

Once `go` is false a turn changes nothing, so the result is exact, and the first turns need no
read-back. The loop carries `go` since two kernels that compute one test may round differently.
"""

from __future__ import annotations

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import functions, host_ops, is_static
from compiler_bridge.ir.ops import Op, ops_of, walk
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import TensorBuilder, Values
from compiler_bridge.passes.control.steps import work_in
from compiler_bridge.profiles import Profile

_MOST_GENERICS = 256


class BatchTurns(Pass):
    name = "batch-turns"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        for function in functions(module):
            loops = [op for op in host_ops(function.body) if op.name == "core.while"]
            for loop in loops:
                if _may_overrun(loop) and (count := _turns(loop, compilation.profile)) > 1:
                    _batch(loop, count)
            if loops:
                remove_dead_ops(function.body)


def _turns(loop: Op, profile: Profile) -> int:
    """Read-backs cost least with many turns, and surplus turns with few. The best balance goes
    with the inverse root of a turn's work."""
    count, work = profile.batched_turns, sum(map(work_in, loop.blocks))
    while count > 1 and work > profile.batched_work:
        count, work = count // 2, work // 4
    return count


def _may_overrun(loop: Op) -> bool:
    """A surplus turn runs on a state that the source never steps from, so it must surely end."""
    ops = [op for block in loop.blocks for op in ops_of(block)[:-1]]
    return (
        0 < len(ops) <= _MOST_GENERICS
        and all(op.name == "core.generic" and is_static(op.vars) for op in ops)
        and all(isinstance(n, int) for x in loop.outputs for n in x.type.shape)
        and all(_surely_ends(op.body) for op in ops)
    )


def _surely_ends(body: Block) -> bool:
    return not any(
        op.name in ("core.while", "core.for") or not is_static(op.attrs.get("vars", ()))
        for op in walk(body)
    )


def _batch(loop: Op, count: int) -> None:
    b, (test, step) = TensorBuilder.before_op(loop), loop.blocks
    starts = [*Copier(b).block(test, loop.inputs), *loop.inputs]
    types = [x.type for x in starts]

    def turn(carried: Values) -> Values:
        go, *old = carried
        stepped = Copier(b).block(step, old)
        new = [b.elementwise(b.select, go, x, y) for x, y in zip(stepped, old, strict=True)]
        return [b.op("arith.andi", go, *Copier(b).block(test, new)), *new]

    def turns(carried: Values) -> Values:
        scopes = [b.region(turn, types)]
        return b.structured("core.repeat", carried, types, scopes, count=count).outputs

    scopes = [b.region(lambda carried: carried[:1], types), b.region(turns, types)]
    replace(loop, b.structured("core.while", turns(starts), types, scopes).outputs[1:])
