"""The ops that tie outlined kernels to the host: dispatches, push constants and buffers."""

from __future__ import annotations

from functools import partial

from compiler_bridge.ir.definitions.definition import (
    COUNT,
    INDEX,
    LINES,
    STRING,
    Definition,
    Effect,
    Kind,
    Level,
    Place,
    instance,
    list_of,
    require,
)
from compiler_bridge.ir.definitions.shapes import counts, has_dtype, scalars, tensors
from compiler_bridge.ir.index import Var
from compiler_bridge.ir.ops import Op, arguments, ops_of
from compiler_bridge.ir.types import Type

_ARGUMENT_WORD = list_of("an argument's number and a word's", COUNT)
_WORD = Kind("a word", lambda x: INDEX.holds(x) or (_ARGUMENT_WORD.holds(x) and len(x) == 2))


def _kernel(op: Op) -> None:
    counts(op, 0, 0)
    tensors(arguments(op.body))
    nests = [inner for inner in ops_of(op.body) if inner.regions]
    is_last = len(nests) == 1 and nests[0].next_op is op.body.last_op
    require(is_last, "it must end with its one generic, scatter, check or launch")


def _dispatch(op: Op) -> None:
    tensors([*op.inputs, *op.outputs])
    require(op.updated <= len(op.inputs), "it updates more operands than it has")


def _size(op: Op) -> None:
    counts(op, 1, 0)
    has_dtype(op.inputs[0], "i32", "a size")


def _push_constant(op: Op) -> None:
    counts(op, 0, 1)
    scalars(op.outputs)


def _tensor(op: Op) -> None:
    counts(op, 0, 1)
    tensors(op.outputs)


def _extract(op: Op) -> None:
    counts(op, 2, 1)
    tensors(op.inputs[:1])
    has_dtype(op.result, op.inputs[0].type.dtype, "its result")


def _copy(op: Op) -> None:
    counts(op, 2, 0)
    tensors(op.inputs)


_prologue = partial(Definition, places=Place.KERNEL | Place.THREAD, first=Level.OUTLINED)
_command = partial(Definition, places=Place.HOST, first=Level.BUFFERS)

DISPATCH_OPS: dict[str, Definition] = {
    "core.kernel": Definition(
        "One shader. It takes the tensors that it reads, then those that it updates. A prologue "
        "fetches its push constants, and one generic, scatter, check or launch does its work",
        "->",
        _kernel,
        Place.MODULE,
        {"sym_name": STRING},
        regions=1,
        effect=Effect.OUTLIVES,
        first=Level.OUTLINED,
    ),
    "core.dispatch": Definition(
        "Runs `kernel`. Its last `updated` operands are changed in place, and are its first "
        "results. Each of `words` is a push constant: a size, or one word of a scalar argument. "
        "`variant` runs instead unless `size` is negative. Once buffers are assigned, its results "
        "are its last operands, of the types `written`",
        "tensors -> tensors",
        _dispatch,
        Place.HOST,
        {
            "kernel": STRING,
            "updated": COUNT,
            "words": list_of("push constants", _WORD),
            "lines": LINES,
            "flops": INDEX,
            "bytes": INDEX,
            "variant": STRING.optional,
            "size": INDEX.optional,
            "written": list_of("types", instance("a type", Type)).optional,
        },
        effect=Effect.OUTLIVES,
        first=Level.OUTLINED,
    ),
    "core.size": _prologue(
        "Gives the size `var` its value within a kernel",
        "i32 ->",
        _size,
        attributes={"var": instance("a size", Var)},
        effect=Effect.WRITES,
    ),
    "hal.interface.constant.load": _prologue(
        "The push constant at the word `ordinal`",
        "-> T",
        _push_constant,
        attributes={"ordinal": COUNT},
    ),
    "hal.interface.binding.subspan": _prologue(
        "The uniform buffer that holds the push constants", "-> tensor", _tensor
    ),
    "tensor.extract": _prologue("Four push constants", "tensor, index -> vector", _extract),
    "core.buffer": _command(
        "`bytes` of device memory", "-> buffer", _tensor, attributes={"bytes": INDEX}
    ),
    "core.copy": _command(
        "Copies `bytes` from one buffer to another",
        "buffer, buffer ->",
        _copy,
        attributes={"bytes": INDEX},
        effect=Effect.OUTLIVES,
    ),
    "core.choose": _command(
        "Runs its second region where `size` is negative, and else its first",
        "->",
        lambda op: counts(op, 0, 0),
        attributes={"size": INDEX},
        regions=2,
        effect=Effect.OUTLIVES,
    ),
    "core.setup": _command(
        "Commands that run once, at load",
        "->",
        lambda op: counts(op, 0, 0),
        regions=1,
        effect=Effect.OUTLIVES,
    ),
}
