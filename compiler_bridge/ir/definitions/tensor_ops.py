"""The tensor level, which every dialect lowers to.

*Host* ops take and give tensors. Those with a *body* say how to compute one element.
"""

from __future__ import annotations

from functools import partial

from compiler_bridge.ir.core import Signature
from compiler_bridge.ir.definitions.definition import (
    COUNT,
    FLAG,
    INDEX,
    INDEXED,
    LINES,
    STRING,
    VARS,
    Definition,
    Effect,
    Level,
    Place,
    instance,
    list_of,
    require,
)
from compiler_bridge.ir.definitions.shapes import (
    carries,
    counts,
    has_dtype,
    holds_element,
    one_index,
    same_types,
    scalars,
    tensors,
)
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.index import Index, product
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, parent, producer, yielded
from compiler_bridge.ir.types import Type, signless

DOMAIN = {"vars": VARS, "lines": LINES.optional, "label": STRING.optional}
"""A kernel's variables, the source lines that it holds, and what to call it."""

_INSIDE = Place.BODY | Place.THREAD


def _has_count(x: Value, count: Index, what: str) -> None:
    own = product(x.type.shape)
    is_open = not (isinstance(own, int) and isinstance(count, int))
    require(is_open or own == count, f"{what} has {count} elements, but {x.type} has {own}")


def _function(op: Op) -> None:
    counts(op, 0, 0)
    signature, taken, given = op.attrs["signature"], arguments(op.body), yielded(op.body)
    tensors(given)
    results = op.attrs.get("result_types", [x.type for x in given])
    require(len(results) == len(given), "it must yield a tensor for each of its result_types")
    for ports, types in ((signature.inputs, [x.type for x in taken]), (signature.outputs, results)):
        dtypes = [signless(str(port.dtype)) for port in ports]
        fits = dtypes == [type.dtype for type in types]
        require(fits, f"its inputs or outputs are declared as ({', '.join(dtypes)}), but are not")
        require(all(isinstance(port.name, str) for port in ports), "a name must be a string")
    is_argument = [position in range(len(taken)) for position in op.attrs.get("donated", ())]
    require(all(is_argument), "what it calls donated must be among its arguments")
    for var, (number, axis) in signature.sizes.items():
        type = taken[number].type
        fits = type.container == "scalar" if axis is None else 0 <= axis < type.rank
        require(fits, f"{type} cannot give the size {var}")


def _constant(op: Op) -> None:
    counts(op, 0, 1)
    tensors(op.outputs)
    has_dtype(op.result, op.value.dtype, "its result")
    if "start" in op.attrs:
        require(op.value.data is None, "only a constant without its bytes can have a start")
    else:
        _has_count(op.result, op.value.count, "its value")


def _state(op: Op) -> None:
    counts(op, min(len(op.inputs), 1), 1)
    tensors([*op.inputs, op.result])


def _keep(op: Op) -> None:
    counts(op, len(op.attrs["globals"]), 0)
    tensors(op.inputs)


def _piece(op: Op) -> None:
    counts(op, 1, 1)
    tensors([*op.inputs, op.result])
    require(producer(op.inputs[0]) is None, "its operand must be an argument")


def _join(op: Op) -> None:
    counts(op, None, 1)
    tensors([*op.inputs, op.result])


def _generic(op: Op) -> None:
    counts(op, 0, len(yielded(op.body)))
    require(op.outputs and not op.body.args, "its body takes nothing, and yields elements")
    tensors(op.outputs)
    for x, result in zip(yielded(op.body), op.outputs, strict=True):
        holds_element(x, result, "what it yields")
        _has_count(result, product(var.extent or 0 for var in op.vars), "its domain")


def _scatter(op: Op) -> None:
    tensors(op.inputs)
    same_types(op.outputs, op.inputs, "it gives")
    same_types(arguments(op.body), op.inputs, "its body takes")
    given = yielded(op.body)
    require(len(given) == len(op.inputs) + 2, "it must yield a condition, a position and values")
    has_dtype(given[0], "i1", "its condition")
    has_dtype(given[1], "i32", "its position")
    for x, target in zip(given[2:], op.inputs, strict=True):
        holds_element(x, target, "what it writes")


def _check(op: Op) -> None:
    counts(op, 0, 0)
    require(not op.body.args and not yielded(op.body), "its body takes and yields nothing")


def _reshape(op: Op) -> None:
    counts(op, 1, 1)
    tensors([*op.inputs, op.result])
    has_dtype(op.result, op.inputs[0].type.dtype, "its result")
    _has_count(op.result, product(op.inputs[0].type.shape), "its operand")


def _condition(x: Value) -> None:
    """With buffers assigned, any buffer may hold a condition."""
    require(x.type.container == "tensor" or x.type.dtype == "i1", f"{x.type} is no condition")


def _while(op: Op) -> None:
    test, body = op.blocks
    carries(op, body, op.inputs)
    same_types(arguments(test), op.inputs, "its test takes")
    require(len(yielded(test)) == 1, "its test must yield one condition")
    _condition(yielded(test)[0])


def _if(op: Op) -> None:
    counts(op, 1, None)
    _condition(op.inputs[0])
    for block in op.blocks:
        require(not block.args, "its branches take no arguments")
        same_types(yielded(block), op.outputs, "a branch yields")


def _load(op: Op) -> None:
    counts(op, 1, 1)
    source = op.inputs[0]
    tensors([source])
    holds_element(op.result, source, "its result")


def _index(op: Op) -> None:
    counts(op, 0, 1)
    one_index(op)
    has_dtype(op.result, "i32", "its result")


def _reduce(op: Op) -> None:
    step, combiner = op.blocks
    require(op.inputs, "it needs an accumulator")
    scalars(op.inputs)
    carries(op, step, op.inputs)
    same_types(arguments(combiner), [*op.inputs, *op.inputs], "its combiner takes")
    same_types(yielded(combiner), op.inputs, "its combiner yields")


def _attend(op: Op) -> None:
    counts(op, 0, 3 if len(op.outputs) > 1 else 1)
    require(len(op.vars) == 1 and not op.body.args, "it needs one variable, for the key")
    require(len(yielded(op.body)) == 3, "it must yield a score, a value and a ceiling")
    for x in (*op.outputs, *yielded(op.body)):
        has_dtype(x, "f32", "each of its numbers")
    owner = parent(op)
    is_alone = owner is not None and [x.name for x in ops_of(owner.body)].count(op.name) == 1
    require(
        is_alone and owner and owner.name == "core.generic", "a generic's own body may hold one"
    )


def _for(op: Op) -> None:
    require(op.inputs and len(op.vars) == 1, "it needs one variable, and a count")
    scalars(op.inputs)
    has_dtype(op.inputs[0], "i32", "its count")
    carries(op, op.body, op.inputs[1:])


def _assert(op: Op) -> None:
    counts(op, 1, 0)
    scalars(op.inputs)
    has_dtype(op.inputs[0], "i1", "its condition")


_kernel = partial(
    Definition, places=Place.HOST | Place.KERNEL, attributes=DOMAIN, regions=1, last=Level.REGISTERS
)

TENSOR_OPS: dict[str, Definition] = {
    "core.function": Definition(
        "What a caller runs. Its body yields the results, and then `logs` of what it printed, "
        "whose records have these `formats`",
        "->",
        _function,
        Place.MODULE,
        {
            "sym_name": STRING,
            "signature": instance("inputs and outputs", Signature),
            "result_types": list_of("types", instance("a type", Type)).optional,
            "logs": COUNT.optional,
            "formats": list_of("formats", instance("a format", dict)).optional,
        },
        regions=1,
        effect=Effect.OUTLIVES,
    ),
    "core.constant": Definition(
        "The tensor `value`, or those of its elements from the one at `start`",
        "-> tensor",
        _constant,
        Place.HOST | Place.KERNEL,
        {"value": instance("elements", Dense), "start": COUNT.optional},
    ),
    "core.state": Definition(
        "What the last call left in the mutable `global`. At first that is its operand, or zeros",
        "tensor? -> tensor",
        _state,
        Place.HOST,
        {"global": STRING},
        effect=Effect.OUTLIVES,
    ),
    "core.keep": Definition(
        "Leaves a value in each of `globals` for the next call. It ends a function",
        "tensors ->",
        _keep,
        Place.HOST,
        {"globals": list_of("names", STRING)},
        effect=Effect.OUTLIVES,
        last=Level.STORED,
    ),
    "core.piece": Definition(
        "Some rows of an argument that is too large for one binding, from the element at `start`",
        "tensor -> tensor",
        _piece,
        Place.HOST,
        {"start": COUNT},
        effect=Effect.OUTLIVES,
    ),
    "core.join": Definition(
        "A result that is too large for one binding: its operands, end to end",
        "tensors -> tensor",
        _join,
        Place.HOST,
    ),
    "core.generic": _kernel(
        "Its body yields one element of each result, at each point of `vars` in row-major order",
        "-> tensors",
        _generic,
    ),
    "core.scatter": _kernel(
        "At each point of `vars`, its body yields a condition, a row-major position, and a value "
        "to write there in each operand. No two points write one element. The body's arguments "
        "are the operands, to be read at that position alone",
        "tensors -> the same",
        _scatter,
    ),
    "core.check": _kernel("A body like a generic's, run for its assertions", "->", _check),
    "core.reshape": Definition(
        "The same elements under another shape",
        "tensor -> tensor",
        _reshape,
        Place.HOST,
        last=Level.STORED,
    ),
    "core.repeat": Definition(
        "Runs its body `count` times on the values that it carries",
        "tensors -> the same",
        lambda op: carries(op, op.body, op.inputs),
        Place.HOST,
        {"count": INDEX},
        regions=1,
    ),
    "core.require": Definition(
        "Rejects a call where `size` is negative",
        "->",
        lambda op: counts(op, 0, 0),
        Place.HOST,
        {"size": INDEX, "message": STRING},
        effect=Effect.OUTLIVES,
    ),
    "core.while": Definition(
        "Runs its second region for as long as its first yields true, which is never more than "
        "`most_steps` times",
        "values -> the same",
        _while,
        Place.HOST | _INSIDE,
        {"most_steps": COUNT.optional},
        regions=2,
        cost=1,
    ),
    "core.if": Definition(
        "Runs its first region where its condition holds, and else its second",
        "i1 -> values",
        _if,
        Place.HOST | _INSIDE,
        regions=2,
        cost=1,
    ),
    "core.yield": Definition(
        "Ends a region", "values ->", lambda op: counts(op, None, 0), Place.HOST | Place.SCALAR
    ),
    "core.load": Definition(
        "A tensor's element at `indices`, or at one row-major position. Past its end, any value",
        "tensor -> T",
        _load,
        _INSIDE,
        INDEXED,
    ),
    "core.index": Definition("The value of an index", "-> i32", _index, _INSIDE, INDEXED),
    "core.reduce": Definition(
        "Accumulators that start as the operands. The first region takes one step at each point "
        "of `vars`. The second joins two sets of accumulators, in any grouping and, unless "
        "`ordered`, in any order. The operands may be counted any number of times",
        "scalars -> the same",
        _reduce,
        _INSIDE,
        {"vars": VARS, "ordered": FLAG},
        regions=2,
        last=Level.REGISTERS,
    ),
    "core.attend": Definition(
        "The mean of values, weighted by the softmax of their scores. For each key, its body "
        "yields a score, a value, and a ceiling that the score cannot pass. Where every score is "
        "-inf it is NaN, or 0 if `empty_is_zero`. With three results it does not divide, and "
        "gives the weighted sum, the weights' total, and the largest score, whose weight is 1",
        "-> f32, or three",
        _attend,
        Place.BODY,
        {"vars": VARS, "empty_is_zero": FLAG},
        regions=1,
        cost=1,
        last=Level.REGISTERS,
    ),
    "core.for": Definition(
        "Takes its steps in order. The first operand counts them",
        "i32, scalars -> the same scalars",
        _for,
        _INSIDE,
        {"vars": VARS},
        regions=1,
        cost=1,
    ),
    "core.assert": Definition(
        "Fails the call with `message` unless its operand holds",
        "i1 ->",
        _assert,
        _INSIDE,
        {"message": STRING},
        effect=Effect.OUTLIVES,
        cost=1,
    ),
}
