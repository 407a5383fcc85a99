"""The `cf` dialect's assertion. The reader refuses its branches."""

from __future__ import annotations

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import BOOLEAN, expect


def _assert(b: Lowering, op: Op, condition: Value) -> list[Value]:
    expect(BOOLEAN, condition)
    b.check(condition, str(op.attrs["msg"]))
    return []


RULES: dict[str, Rule] = {"cf.assert": _assert}
