"""Memory at the edge of the compiled function: memref arguments and results, and the logs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value, arguments
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.memory import access, bounds, views
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.memory.effects import written_arguments
from compiler_bridge.lowering.memory.printing import close_log
from compiler_bridge.lowering.memory.scopes import zeroed


class Interface:
    """A memref is passed as a tensor. Those that the function may write are returned too."""

    def __init__(self, b: Lowering, function: Op) -> None:
        self.b, self.function = b, function
        self._no_fault = None
        if not b.compilation.opt_level:
            b.memory.fault = zeroed(b, "the bounds check", [bounds.FAULT_WORDS], "i32")
            self._no_fault = b.memory.fault.tensor

    def arguments(self, given: Sequence[Any]) -> list[Any]:
        pairs = zip(arguments(self.function.body), given, strict=True)
        return [
            self._memref(x, value) if x.type.container == "memref" else value for x, value in pairs
        ]

    def _memref(self, argument: Value, value: Value) -> Memref:
        type = argument.type
        assert isinstance(type, MemrefType)
        sizes = value.type.shape[: value.type.rank - len(type.lanes or ())]
        memref = views.laid_out(self.b, f"%{argument.name_hint or 'arg'}", type, sizes)
        access.assign(self.b, memref, value)
        return memref

    def results(self, declared: Iterable[Any]) -> list[Value]:
        """The function's own, and then the arguments that it may write."""
        b = self.b
        written = map(b.lowered, written_arguments(self.function, b.symbols))
        return [
            access.contents(b, x) if isinstance(x, Memref) else x for x in (*declared, *written)
        ]

    def logs(self) -> list[Value]:
        close_log(self.b.memory)
        if self._no_fault:
            bounds.report(self.b, self._no_fault)
        return self.b.memory.logs
