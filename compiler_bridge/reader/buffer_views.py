"""IREE's functions pass tensors as `!hal.buffer_view`. This gives them their tensor types back."""

from __future__ import annotations

from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, retype, walk, yielded

_VIEW = "!hal.buffer_view"


def type_buffer_views(module: Op) -> None:
    """A view has the type that it is imported as or exported from, in its function or a callee."""
    functions = {
        op.attrs["sym_name"]: op
        for op in ops_of(module.body)
        if op.name == "func.func" and op.blocks
    }
    alike: list[tuple[Value, Value]] = []
    for op in walk(module.body):
        if op.name in ("hal.tensor.import", "hal.tensor.export"):
            alike += zip(op.inputs, op.outputs, strict=False)
        elif op.name == "func.call" and (callee := functions.get(op.attrs["callee"])):
            alike += zip(op.inputs, arguments(callee.body), strict=True)
            alike += zip(op.outputs, yielded(callee.body), strict=True)
    alike += [(b, a) for a, b in alike]
    while typed := [(a, b) for a, b in alike if a.type.dtype == _VIEW != b.type.dtype]:
        for view, tensor in typed:
            retype(view, tensor.type)
    for name, function in functions.items():
        sides = (arguments(function.body), yielded(function.body))
        function.attrs["function_type"] = tuple([x.type for x in side] for side in sides)
        # An exported function has a twin that takes fences, which it calls.
        if name.endswith("$async") and name.removesuffix("$async") in functions:
            function.attrs["sym_visibility"] = "private"
