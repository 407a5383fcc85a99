"""Custom calls: those that only spell an op are compiled, and the rest say what to do instead."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import DYNAMIC, signless
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms import eigen, factorization, ordering
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.stablehlo import random_numbers, sorting
from compiler_bridge.lowering.dialects.stablehlo.attributes import integer, required, result_dtype
from compiler_bridge.lowering.dialects.stablehlo.elementwise import Cases
from compiler_bridge.lowering.dialects.stablehlo.reduction import reduce_windows
from compiler_bridge.lowering.dialects.stablehlo.regions import combiner
from compiler_bridge.lowering.dialects.stablehlo.special_functions import SPECIAL_FUNCTIONS
from compiler_bridge.lowering.dialects.stablehlo.window import Window
from compiler_bridge.lowering.operands import identity, shape_from
from compiler_bridge.lowering.source_ops import check_operands

_ANNOTATIONS = (
    "Sharding",
    "SPMDFullToShardShape",
    "SPMDShardToFullShape",
    "LayoutConstraint",
    "annotate_device_placement",
    "xla.sdy.FuncResultSharding",
    "xla.sdy.GlobalToLocalShape",
    "xla.sdy.LocalToGlobalShape",
)
_PLATFORMS = ("cpu", "cu", "hip")
_LIBRARY = re.compile(r"lapack_|blas_|(cu|hip)(solver|blas|sparse)|(cu|hip)_lu_|magma")


def _shape_assertion(b: Lowering, op: Op, holds: Value, *sizes: Value) -> Sequence[Value]:
    message = str(op.attrs.get("error_message", "a shape assertion fails"))
    for position, size in enumerate(sizes):
        known = b.known(size)
        message = message.replace(f"{{{position}}}", str(known[0]) if known else "?")
    b.check(holds, message)
    return ()


def _called(b: Lowering, op: Op) -> Block:
    """The body of the one function that a custom call names."""
    names = required(op.attrs, "called_computations")
    function = b.symbols.get(names[0]) if len(names) == 1 else None
    if function is None or not function.blocks:
        raise Refusal("called_computations must name one function of this module")
    return function.body


def _dynamic_reduce_window(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    count = len(op.outputs)
    window = Window(*map(b.sizes, operands[2 * count :]))
    combine = combiner(b, _called(b, op), count)
    return reduce_windows(b, operands[:count], operands[count : 2 * count], window, combine)


def _approximate_top_k(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    """The exact answer meets any target for recall."""
    config, count = required(op.attrs, "mhlo.backend_config"), len(op.outputs)
    axis = integer(config, "reduction_dim")
    before = sorting.comparator(b, _called(b, op), count)
    ordered = ordering.sort(b, operands[:count], axis, before)
    # Unless it aggregates, it returns more candidates than k, as many as its result's type says.
    kept: Index = op.result.type.shape[axis]
    if kept == DYNAMIC:
        kept = b.size(operands[-1]) if len(operands) > 2 * count else integer(config, "top_k")
    shape = ordered[0].type.shape
    b.check(b.less(kept - 1, shape[axis]), "top_k asks for more elements than there are")
    sizes = views.replaced(shape, axis, kept)
    return [views.strided_slice(b, x, [0] * len(sizes), sizes) for x in ordered]


def _top_k(b: Lowering, op: Op, x: Value) -> Sequence[Value]:
    options = required(op.attrs, "mhlo.attributes")
    if not options.get("largest", True):
        raise Refusal("only the largest elements can be taken; negate the operand")
    return sorting.top_k(b, op, x, integer(options, "k"))


def _eigh(b: Lowering, op: Op, a: Value) -> Sequence[Value]:
    """The first of the options says whether the lower triangle is the one to read."""
    return eigen.eigh(b, a, lower=str(required(op.attrs, "backend_config")).startswith("1"))


def _allocate(b: Lowering, op: Op) -> Value:
    """JAX's `empty`, which a scan's results start from. Zeros make every run the same."""
    return b.splat(shape_from(b, op.result.type, ()), 0, signless(result_dtype(op)))


def _signed_digamma(b: Lowering, x: Value) -> Value:
    """As SciPy's, it is infinite at either zero, where CHLO's is NaN."""
    pole = b.op("math.copysign", b.like(x, math.inf), b.op("arith.negf", x))
    return b.select(b.compare("eq", x, b.like(x, 0)), pole, b.op("core.digamma", x))


_TARGETS: dict[str, Rule] = {
    **dict.fromkeys(_ANNOTATIONS, identity),
    **{f"mhlo.{name}": rule for name, rule in SPECIAL_FUNCTIONS.items()},
    **{f"{platform}_digamma_ffi": Cases(1, _signed_digamma) for platform in _PLATFORMS},
    **{f"{platform}_lgamma_ffi": SPECIAL_FUNCTIONS["lgamma"] for platform in _PLATFORMS},
    "AllocateBuffer": _allocate,
    "ApproxTopK": _approximate_top_k,
    "Eigh": _eigh,
    "LuDecomposition": lambda b, op, a: factorization.lu(b, a),
    "ProductOfElementaryHouseholderReflectors": (
        lambda b, op, packed, scales: factorization.householder_product(b, packed, scales)
    ),
    "Qr": lambda b, op, a: factorization.qr(b, a),
    "mhlo.topk": _top_k,
    "shape_assertion": _shape_assertion,
    "stablehlo.dynamic_approx_top_k": _approximate_top_k,
    "stablehlo.dynamic_reduce_window": _dynamic_reduce_window,
    "stablehlo.dynamic_rng_bit_generator": random_numbers.bit_generator,
    "stablehlo.dynamic_top_k": lambda b, op, x, k: sorting.top_k(b, op, x, b.size(k)),
}


def _advice(target: str) -> str:
    if _LIBRARY.match(target):
        return (
            "calls a LAPACK-style library, which WebGPU lacks: export with "
            '`jax.export.export(f, platforms=["tpu"])`, whose Cholesky, LU, QR and symmetric '
            "eigenvalue routines are compiled, or factorize beforehand and pass the factors"
        )
    if "callback" in target:
        return (
            "calls back into Python, which a GPU program cannot do: replace the pure_callback or "
            "io_callback with JAX operations, and export again"
        )
    return (
        "is code outside this module, so it cannot be compiled: export without custom kernels, "
        'or with `jax.export.export(f, platforms=["tpu"])`, which needs the fewest custom calls'
    )


def _custom_call(b: Lowering, op: Op, *operands: Value) -> Any:
    target = str(required(op.attrs, "call_target_name"))
    if target in _TARGETS:
        check_operands(_TARGETS[target], op, operands, on_tuples=target in _ANNOTATIONS)
        return _TARGETS[target](b, op, *operands)
    # jax.debug.print returns nothing, or only the token that keeps prints in order.
    if "callback" in target and all(x.type.container == "opaque" for x in op.outputs):
        # Few programs print, and the others need not wait for that to be imported.
        import_module("compiler_bridge.lowering.dialects.runner").debug_print(b, op, operands)
        return operands[: len(op.outputs)]
    raise Refusal(f"@{target} {_advice(target)}")


RULES = {"custom_call": _custom_call}
