"""The kernel level: threads, memory and barriers.

A *memory* is a tensor that a thread may write: an argument of its launch's body, or the result of
a `kernel.alloc`. It is read and written at one row-major position.
"""

from __future__ import annotations

from functools import partial

from compiler_bridge.ir.core import own_operands
from compiler_bridge.ir.definitions.definition import (
    FLAG,
    INDEXED,
    STRING,
    VARS,
    Definition,
    Effect,
    Level,
    Place,
    instance,
    one_of,
    require,
)
from compiler_bridge.ir.definitions.shapes import (
    counts,
    has_dtype,
    holds_element,
    one_index,
    same_types,
    scalars,
    tensors,
)
from compiler_bridge.ir.definitions.tensor_ops import DOMAIN
from compiler_bridge.ir.ops import Op, Value, arguments, producer, yielded

ATOMICS = ("add", "and", "or", "xor", "maxsi", "minsi", "exchange")
SUBGROUP_OPERANDS = {"add": 1, "max": 1, "exclusive_add": 1, "shuffle": 2, "shuffle_xor": 2}


def _launch(op: Op) -> None:
    tensors([*op.inputs, *op.outputs, *arguments(op.body)])
    same_types(op.outputs[: len(op.inputs)], op.inputs, "its first results are")
    require(len(op.body.args) == len(op.outputs), "its body takes a memory for each result")
    require(not yielded(op.body), "its body yields nothing")
    require(len(op.vars) == 2, "its variables are a workgroup's number and a thread's")
    threads = op.vars[1].extent
    require(isinstance(threads, int) and threads > 0, "a workgroup has a fixed number of threads")


def _alloc(op: Op) -> None:
    counts(op, 0, 1)
    tensors(op.outputs)
    is_fixed = all(isinstance(n, int) and n > 0 for n in op.result.type.shape)
    require(is_fixed, "its size must be fixed, and not 0")


def _memory(op: Op) -> Value:
    require(own_operands(op), "it needs a memory")
    one_index(op)
    memory = op.inputs[0]
    maker = producer(memory) or memory.owner.parent_op()
    is_memory = maker is not None and maker.name in ("kernel.alloc", "kernel.launch")
    require(is_memory, "its first operand is no memory: use an argument of the launch, or an alloc")
    return memory


def _load(op: Op) -> None:
    counts(op, 1, 1)
    holds_element(op.result, _memory(op), "its result")


def _store(op: Op) -> None:
    counts(op, None, 0)
    memory, values = _memory(op), own_operands(op)[1:]
    require(values, "it needs a value to store")
    for x in values:
        holds_element(x, memory, "what it stores")


def _atomic(op: Op) -> None:
    counts(op, 2, 1)
    require(_memory(op).type.dtype in ("i32", "atomic<i32>"), "it works on i32: use kernel.update")
    for x in (op.inputs[1], op.result):
        has_dtype(x, "i32", "its value")


def _update(op: Op) -> None:
    counts(op, 1, 1)
    holds_element(op.result, _memory(op), "its result")
    same_types(arguments(op.body), op.outputs, "its body takes")
    same_types(yielded(op.body), op.outputs, "its body yields")


def _subgroup(op: Op) -> None:
    counts(op, SUBGROUP_OPERANDS[op.kind], 1)
    scalars(op.inputs)
    same_types(op.outputs, op.inputs[:1], "it gives")
    for lane in op.inputs[1:]:
        has_dtype(lane, "i32", "the lane")


def _builtin(op: Op) -> None:
    counts(op, 0, 1)
    has_dtype(op.result, "i32", "its result")


def _let(op: Op) -> None:
    counts(op, 0, 0)
    one_index(op)
    require(len(op.vars) == 1, "it names one variable")


def _function(op: Op) -> None:
    counts(op, 0, 0)
    scalars([*arguments(op.body), *yielded(op.body)])
    require(len(yielded(op.body)) <= 1, "it gives one value at most")


def _call(op: Op) -> None:
    scalars([*op.inputs, *op.outputs])


def _bare(op: Op) -> None:
    counts(op, 0, 0)


_in_order = partial(Definition, places=Place.THREAD, effect=Effect.WRITES)

KERNEL_OPS: dict[str, Definition] = {
    "kernel.launch": Definition(
        "Runs its body once in each thread. `vars` are the workgroup's number and the thread's "
        "within it. The body takes a memory for each result: first those that start as the "
        "operands, then those that start with any contents",
        "tensors -> the same, and more",
        _launch,
        Place.HOST | Place.KERNEL,
        {**DOMAIN, "schedule": instance("a dictionary", dict).optional},
        regions=1,
    ),
    "kernel.alloc": Definition(
        "A memory with any contents, which a workgroup shares or which is private to a thread",
        "-> memory",
        _alloc,
        Place.KERNEL | Place.THREAD,
        {"space": one_of("workgroup", "private")},
        effect=Effect.READS,
    ),
    "kernel.load": Definition(
        "A memory's element", "memory -> T", _load, Place.THREAD, INDEXED, effect=Effect.READS
    ),
    "kernel.uniform_load": _in_order(
        "A barrier, and an element of workgroup memory by which all threads may branch to barriers",
        "memory -> T",
        _load,
        attributes=INDEXED,
    ),
    "kernel.store": _in_order(
        "Writes values to neighbouring elements, from the index on",
        "memory, T, ... ->",
        _store,
        places=Place.KERNEL | Place.THREAD,
        attributes=INDEXED,
    ),
    "kernel.atomic": _in_order(
        "Combines an element with a value in one indivisible step, and gives the old element",
        "memory, i32 -> i32",
        _atomic,
        attributes={**INDEXED, "kind": one_of(*ATOMICS)},
    ),
    "kernel.update": _in_order(
        "Replaces an element of at most 32 bits with what its body makes of it, in one indivisible "
        "step, and gives the old element. The body may run several times",
        "memory -> T",
        _update,
        attributes=INDEXED,
        regions=1,
    ),
    "kernel.barrier": _in_order(
        "Waits for the workgroup's threads, which then see each other's writes to `space`. All of "
        "them must reach it",
        "->",
        _bare,
        attributes={"space": one_of("workgroup", "storage")},
    ),
    "kernel.subgroup": Definition(
        "Sums, compares or exchanges a value among the threads of a subgroup",
        "T, [i32] -> T",
        _subgroup,
        Place.THREAD,
        {"kind": one_of(*SUBGROUP_OPERANDS)},
        effect=Effect.READS,
    ),
    "kernel.builtin": Definition(
        "The size of the thread's subgroup, its lane in it, or the subgroup's number",
        "-> i32",
        _builtin,
        Place.THREAD,
        {"kind": one_of("subgroup_size", "subgroup_lane", "subgroup_id")},
        effect=Effect.READS,
    ),
    "kernel.let": _in_order(
        "Names an index, for the rest of the block. If `guarded`, a thread returns where the "
        "index is not below the variable's extent",
        "->",
        _let,
        attributes={**INDEXED, "vars": VARS, "guarded": FLAG},
        first=Level.SCHEDULED,
    ),
    "kernel.function": _in_order(
        "Code that a thread calls, with indices for `vars` and values for its arguments. Of what "
        "is outside it, it uses only tensors and workgroup memory",
        "->",
        _function,
        attributes={"sym_name": STRING, "vars": VARS},
        regions=1,
        first=Level.SCHEDULED,
    ),
    "kernel.call": _in_order(
        "Calls a `kernel.function`",
        "scalars -> [T]",
        _call,
        attributes={**INDEXED, "callee": STRING},
        first=Level.SCHEDULED,
    ),
    "kernel.comment": _in_order(
        "Tells a reader what the next ops do", "->", _bare, attributes={"message": STRING}
    ),
}
