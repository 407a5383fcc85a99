"""The core's own scalar ops, which a source may name too, and `core.watch`."""

from __future__ import annotations

from typing import Any

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.operands import FLOAT, expect, scalar_rules
from compiler_bridge.lowering.watch import WATCH, lower_watch


def _watch(b: Lowering, op: Op, x: Any) -> list[Value]:
    return lower_watch(b, op, access.contents(b, x) if isinstance(x, Memref) else x)


RULES: dict[str, Rule] = {
    WATCH: _watch,
    **scalar_rules("core", "quantize_to_f16 lgamma digamma erf_inv bessel_i1e", FLOAT, 1),
    **scalar_rules("core", "zeta polygamma next_after", FLOAT, 2),
    "core.reduce_precision": lambda b, op, x: b.op(
        op.name,
        x,
        dtype=expect(FLOAT, x),
        exponent_bits=max(int(op.attrs["exponent_bits"]), 1),
        mantissa_bits=max(int(op.attrs["mantissa_bits"]), 0),
    ),
}
