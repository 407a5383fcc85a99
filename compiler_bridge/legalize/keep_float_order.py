"""Drivers regroup float arithmetic to merge constants: `1 - p + eps` becomes `(1 + eps) - p`.

That loses `eps`, and `(x - 1) * c` as `x * c - c` loses the digits of an `x` near 1. Wherever two
constants could meet, the value between them is hidden from the driver, at the price of one integer
op. NVIDIA's and Mesa's compilers both do this. A `core.opaque` is hidden in the same way.

Mesa also takes a common factor out of a sum. But `(a + b) * c` may overflow where `a * c + b * c`
does not, and is infinite where that is NaN, so such a product is hidden too.
"""

from __future__ import annotations

from functools import partial
from typing import cast

from compiler_bridge.analysis.dependence import Dependence, find_contraction
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.core import number
from compiler_bridge.ir.ops import Op, Value, parent, producer, users, yielded
from compiler_bridge.ir.rewriting import Rule, rewrite
from compiler_bridge.ir.types import is_complex, part_dtype
from compiler_bridge.legalize.calls import call
from compiler_bridge.profiles import Profile

# Narrower floats are rounded after each op, and no driver regroups across that.
_REGROUPED = ("f32", "f64", "complex<f32>", "complex<f64>")
_SUMS = ("arith.addf", "arith.subf", "complex.add", "complex.sub")
_PRODUCTS = ("arith.mulf", "arith.divf", "complex.mul")
_TRANSPARENT = ("arith.negf", "complex.neg", "arith.select", "arith.extf", "arith.truncf")
_LOOPS = ("core.for", "core.while")


def _hidden(b: Builder, x: Value) -> Value:
    dtype = x.type.dtype
    if dtype not in _REGROUPED:
        zero = b.constant(0, "i32")
        return b.select(b.compare("eq", call(b, "opaque_i32", zero), zero), x, b.like(x, 0))
    if is_complex(dtype):
        parts = (b.op(f"complex.{part}", x, dtype=part_dtype(dtype)) for part in ("re", "im"))
        return b.op("complex.create", *(_hidden(b, part) for part in parts), dtype=dtype)
    return b.convert(call(b, "opaque", b.convert(x, "f32")), dtype)


def _is_carried(x: Value) -> bool:
    """A driver may write a loop out, and so see the constants of the step before."""
    loop = producer(x) or x.owner.parent_op()
    return loop is not None and loop.name in _LOOPS


def _scales_exactly(op: Op, constant: Value) -> bool:
    """A power of two, as in GELU's `0.5 * (1 + t)`, may be multiplied into a sum."""
    factor = number(constant)
    return op.name == "arith.mulf" and isinstance(factor, float) and factor in (0.5, 2.0)


def _factors(x: Value) -> set[Value]:
    op = producer(x)
    return set(op.inputs) if op is not None and op.name == "arith.mulf" else set()


class _Constants:
    """Notes, in order, the values that have a constant among their terms or their factors."""

    def __init__(self) -> None:
        self._sums: set[Value] = set()
        self._products: set[Value] = set()

    def _has_term(self, x: Value) -> bool:
        return x in self._sums or _is_carried(x)

    def _has_factor(self, x: Value) -> bool:
        return x in self._products or _is_carried(x)

    def _apart(self, b: Builder, op: Op, position: int) -> None:
        op.operands[position] = _hidden(b, op.inputs[position])

    def add(self, b: Builder, op: Op) -> None:
        """Also a comparison, which a driver treats as a difference."""
        left, right = (number(x) is not None or self._has_term(x) for x in op.inputs)
        if left and right:
            self._apart(b, op, number(op.inputs[0]) is not None)
        elif op.name == "arith.addf" and _factors(op.inputs[0]) & _factors(op.inputs[1]):
            self._apart(b, op, 1)
        if (left or right) and op.name != "arith.cmpf":
            self._sums.add(op.result)

    def multiply(self, b: Builder, op: Op) -> None:
        left, right = (number(x) is not None or self._has_factor(x) for x in op.inputs[:2])
        other = int(number(op.inputs[0]) is not None)
        distributes = number(op.inputs[1 - other]) is not None and self._has_term(op.inputs[other])
        if distributes and not (left and right) and _scales_exactly(op, op.inputs[1 - other]):
            self._sums.add(op.result)
        elif (left and right) or distributes:
            self._apart(b, op, other)
        if left or right:
            self._products.add(op.result)

    def multiply_add(self, b: Builder, op: Op) -> None:
        self.multiply(b, op)
        if number(op.inputs[2]) is not None or self._has_term(op.inputs[2]):
            self._sums.add(op.result)

    def pass_on(self, b: Builder, op: Op) -> None:
        if any(map(self._has_term, op.inputs[-2:])):
            self._sums.add(op.result)
        if any(map(self._has_factor, op.inputs[-2:])):
            self._products.add(op.result)


def _keep_sum(profile: Profile, b: Builder, op: Op) -> None:
    _keep_common_factor(profile, op)
    _keep_first_zero(profile, b, op)


def _keep_common_factor(profile: Profile, op: Op) -> None:
    """A factor that stays the same along one of a sum's axes is common to the unrolled steps.

    A tiled contraction reads its factors from workgroup memory, so no two are known to be equal.
    """
    kernel, step = parent(op), producer(yielded(op.body)[0])
    if kernel is None or kernel.name != "core.generic" or step is None:
        return
    if step.name != "arith.addf" or step.result.type.dtype not in _REGROUPED:
        return
    for position, term in enumerate(step.inputs):
        if not (factors := _factors(term)):
            continue
        dependence = Dependence(kernel)
        is_common = any(not set(op.vars) <= dependence[x] for x in factors)
        if is_common and not find_contraction(kernel, dependence, profile):
            step.operands[position] = _hidden(Builder(op.body, step, step.position), term)


def _keep_first_zero(profile: Profile, b: Builder, op: Op) -> None:
    """A driver drops the +0 that a sum starts from, so negative zeros would add up to -0.

    A tiled contraction keeps its sums in a loop, from which the zero cannot be dropped.
    """
    kernel, total, start = parent(op), op.result, number(op.inputs[0])
    step = producer(yielded(op.body)[0])
    if start != 0 or repr(start).startswith("-") or step is None or kernel is None:
        return
    if step.name not in ("arith.addf", "complex.add") or _is_never_negative(step.inputs[1]):
        return
    if kernel.name == "core.generic" and find_contraction(kernel, Dependence(kernel), profile):
        return
    readers = users(total)
    b = Builder(b.block, cast("Op", op.next_op), op.position)
    kept = b.add(total, _hidden(b, b.like(total, 0)))
    for reader in readers:
        reader.operands = [kept if x is total else x for x in reader.inputs]


def _is_never_negative(x: Value) -> bool:
    op = producer(x)
    if op is None:
        return False
    is_square = op.name == "arith.mulf" and op.inputs[0] is op.inputs[1]
    return is_square or op.name in ("math.exp", "math.absf")


def _on_floats(rule: Rule) -> Rule:
    def checked(b: Builder, op: Op) -> None:
        type = op.inputs[-1].type
        if type.container == "scalar" and type.dtype in _REGROUPED:
            rule(b, op)

    return checked


class KeepFloatOrder(Pass):
    name = "keep-float-order"

    def apply(self, module: Op, compilation: Compilation) -> None:
        constants = _Constants()
        rules: dict[str, Rule] = {
            **dict.fromkeys((*_SUMS, "arith.cmpf"), _on_floats(constants.add)),
            **dict.fromkeys(_PRODUCTS, _on_floats(constants.multiply)),
            **dict.fromkeys(_TRANSPARENT, _on_floats(constants.pass_on)),
            "math.fma": _on_floats(constants.multiply_add),
            "core.reduce": partial(_keep_sum, compilation.profile),
            "core.opaque": lambda b, op: _hidden(b, op.inputs[0]),
        }
        rewrite(module, rules)
