"""The `cf` dialect: assertions. Branches between blocks have no structured form to lower to."""

from __future__ import annotations

from typing import NoReturn

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import BOOLEAN, expect


def _assert(b: Lowering, op: Op, condition: Value) -> list[Value]:
    expect(BOOLEAN, condition)
    b.check(condition, str(op.attrs["msg"]))
    return []


def _branch(b: Lowering, op: Op, *operands: Value) -> NoReturn:
    raise Refusal("branches are not supported; `mlir-opt --lift-cf-to-scf` turns them into scf ops")


RULES: dict[str, Rule] = {
    "cf.assert": _assert,
    "cf.br": _branch,
    "cf.cond_br": _branch,
    "cf.switch": _branch,
}
