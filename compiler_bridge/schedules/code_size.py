"""How much code a driver makes of some ops, which bounds how far a schedule unrolls them."""

from __future__ import annotations

from collections.abc import Iterable

from compiler_bridge.ir.ops import Op
from compiler_bridge.wgsl.library import has_loop

# Drivers inline every call. lavapipe's time to build a shader grows steeply with the loops
# that follow one another in it: a hundred remainders take it over twenty minutes.
_CALL_WITH_LOOP = 160


def code_size(ops: Iterable[Op]) -> int:
    """In ops, as `Profile.unrolled_ops` counts them."""
    return sum(
        _CALL_WITH_LOOP if op.name == "wgsl.call" and has_loop(op.callee) else 1 for op in ops
    )
