"""Names a kernel for what it does, such as `layer_norm` or `matmul_bias_relu`, from its body."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from compiler_bridge.analysis.dependence import (
    LIGHT_REDUCTION,
    Dependence,
    factors_of,
    needed_ops,
    reductions,
    steps,
)
from compiler_bridge.ir.core import extents, number
from compiler_bridge.ir.definitions import DEFINITIONS
from compiler_bridge.ir.index import linearize, product
from compiler_bridge.ir.ops import Op, ops_of, producer, walk, yielded

_MOST_WORDS = 3
_WIDEST_WINDOW = 7
_REDUCTIONS = {
    **dict.fromkeys(["arith.addf", "arith.addi", "complex.add"], "sum"),
    **dict.fromkeys(["arith.mulf", "arith.muli", "complex.mul"], "product"),
    **dict.fromkeys(["arith.maximumf", "arith.maxnumf", "arith.maxsi", "arith.maxui"], "max"),
    **dict.fromkeys(["arith.minimumf", "arith.minnumf", "arith.minsi", "arith.minui"], "min"),
    "arith.andi": "all",
    "arith.ori": "any",
}
_VERBS = (
    "add",
    "sub",
    "mul",
    "div",
    "neg",
    "abs",
    "pow",
    "max",
    "min",
    "rem",
    "and",
    "xor",
    "or",
    "fma",
)
_CONVERSIONS = ("ext", "trunci", "truncf", "fpto", "sito", "uito", "bitcast")


def kernel_name(kernel: Op) -> str:
    if "label" in kernel.attrs or kernel.name != "core.generic":
        return str(kernel.attrs.get("label", kernel.name.partition(".")[2]))
    if any(op.name == "core.attend" for op in ops_of(kernel.body)):
        return "attention"
    if found := reductions(kernel):
        return _reducing(kernel, found)
    ops = list(walk(kernel.body))
    if any(op.name in ("core.for", "core.while") for op in ops):
        return "loop"
    return "_".join(_words(ops)) or _moving(kernel, ops)


def _moving(kernel: Op, ops: Sequence[Op]) -> str:
    loads = [op for op in ops if op.name == "core.load"]
    if any(op.name.partition(".")[2].startswith(_CONVERSIONS) for op in ops):
        return "convert"
    if len(loads) != 1:
        return "select" if loads else "iota" if ops[0].name == "core.index" else "fill"
    [load], shape = loads, extents(kernel.vars)
    if load.bound:
        return "gather"
    is_moved = load.indices[0] != linearize([var.expr for var in kernel.vars], shape)
    return (
        "transpose" if is_moved and product(load.inputs[0].type.shape) == product(shape) else "copy"
    )


def _reducing(kernel: Op, found: Sequence[Op]) -> str:
    longest, names = max(found, key=steps), {op.name for op in walk(kernel.body)}
    kinds = list(dict.fromkeys(map(_reduction_kind, found)))
    outer = {op.name for op in ops_of(kernel.body)}
    if "max" in kinds and "sum" in kinds and "math.exp" in names:
        return "log_softmax" if "math.log" in outer else "softmax"
    dependence = Dependence(kernel)
    if dependence[found[0].result] < dependence[found[-1].result] and factors_of(found[-1]):
        return "norm_matvec"
    if kinds == ["sum"] and outer & {"math.rsqrt", "math.sqrt"} and "arith.divf" in outer:
        return "layer_norm" if len(found) > 1 or "arith.subf" in outer else "rms_norm"
    epilogue = needed_ops([kernel.body], yielded(kernel.body), found)
    if factors := factors_of(longest):
        left, right = (dependence[x] & set(kernel.vars) for x in factors)
        noun = "matmul" if left - right and right - left else "matvec" if left != right else "dot"
        noun = "convolution" if _is_window(longest) and noun != "matvec" else noun
    elif _is_window(longest) and len(kinds) == 1:
        noun = f"{kinds[0]}_pool"
    else:
        noun = "_".join(kinds[:_MOST_WORDS])
    if steps(longest) > LIGHT_REDUCTION or factors:
        biases = [op for op in epilogue if _adds_bias(op, kernel, dependence)]
        return "_".join(
            [
                noun,
                *["bias"] * bool(biases),
                *_words([op for op in epilogue if op not in biases], 2),
            ]
        )
    return "_".join([noun, *_words(epilogue, 2)])


def _reduction_kind(reduction: Op) -> str:
    if len(reduction.outputs) > 1:
        dtypes = {x.type.dtype[0] for x in reduction.outputs}
        return "arg_extreme" if dtypes == {"f", "i"} else "reduce"
    joined = producer(yielded(reduction.blocks[1])[0])
    return _REDUCTIONS.get(joined.name if joined else "", "reduce")


def _is_window(reduction: Op) -> bool:
    """Whether its steps lie along two short axes, as a convolution's and a pooling's do."""
    return sum(isinstance(n, int) and n <= _WIDEST_WINDOW for n in extents(reduction.vars)) >= 2


def _adds_bias(op: Op, kernel: Op, dependence: Dependence) -> bool:
    loads = (x for x in op.inputs if (maker := producer(x)) and maker.name == "core.load")
    return op.name == "arith.addf" and any(dependence[x] < set(kernel.vars) for x in loads)


def _words(ops: Sequence[Op], most: int = _MOST_WORDS) -> list[str]:
    """An activation's name, or else the most telling of the ops: functions before arithmetic."""
    names = [op.name for op in ops]
    if activation := _activation(ops, names):
        return [activation]
    words = list(dict.fromkeys(_word_of_each(ops)))
    kept = sorted(words, key=lambda word: word in _VERBS)[:most]
    return [word for word in words if word in kept]


def _activation(ops: Sequence[Op], names: Sequence[str]) -> str | None:
    constants = {
        round(op.value, 3)
        for op in ops
        if op.name == "arith.constant" and isinstance(op.value, float)
    }
    if {"math.erf", "math.erfc"} & set(names) and 0.5 in constants:
        return "gelu"
    if "math.tanh" in names and 0.045 in constants:
        return "gelu"
    for op in ops:
        divisor = producer(op.inputs[1]) if op.name == "arith.divf" else None
        terms = map(producer, divisor.inputs) if divisor and divisor.name == "arith.addf" else ()
        if any(term and term.name == "math.exp" for term in terms):
            return (
                "silu"
                if names[-1] == "arith.mulf" or "arith.mulf" in names[ops.index(op) :]
                else "sigmoid"
            )
    return None


def _word_of_each(ops: Sequence[Op]) -> Iterator[str]:
    for op in ops:
        dialect, _, word = op.name.partition(".")
        if word.startswith(_CONVERSIONS) or op.regions or not DEFINITIONS[op.name].cost:
            continue
        if word in ("maximumf", "maxnumf") and 0 in map(number, op.inputs):
            yield "relu"
        elif word == "cmpf":
            is_relu = op.predicate[1:] == "gt" and number(op.inputs[1]) == 0
            yield (
                "relu"
                if is_relu and op.next_op and op.next_op.name == "arith.select"
                else "compare"
            )
        elif dialect != "core" or op.results:
            yield next((verb for verb in _VERBS if word.startswith(verb)), word)
