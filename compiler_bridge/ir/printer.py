"""IR to MLIR text.

An op's custom syntax is `fn(writer, op) -> str`, the text that follows the op's name, in
`CORE_SYNTAX` or `UPSTREAM_SYNTAX`. Where there is none, or it returns None, the op is printed in
generic syntax.
"""

from __future__ import annotations

from compiler_bridge.ir import literals
from compiler_bridge.ir.core_syntax import CORE_SYNTAX
from compiler_bridge.ir.ops import Op
from compiler_bridge.ir.upstream_syntax import UPSTREAM_SYNTAX
from compiler_bridge.ir.writer import Writer

_SHORT_NAMES = {"builtin.module": "module", "func.return": "return"}


def print_module(module: Op) -> str:
    return _Printer().op(module) + "\n"


class _Printer(Writer):
    def op(self, op: Op) -> str:
        if op.name == "core.module":
            return self._core_module(op)
        results = self.values(op.outputs) + " = " if op.results else ""
        values, loop_vars = len(self._values.log), len(self._loop_vars.log)
        syntax = CORE_SYNTAX.get(op.name) or UPSTREAM_SYNTAX.get(op.name)
        text = syntax(self, op) if syntax else None
        if text is None:
            text = self._generic(op)
        else:
            space = " " if text and text[0] not in " ([" else ""
            text = _SHORT_NAMES.get(op.name, op.name) + space + text
        if op.regions:
            self._values.forget_since(values)
            self._loop_vars.forget_since(loop_vars)
        return results + text

    def _generic(self, op: Op) -> str:
        head = f"{literals.string(op.name)}({self.values(op.inputs)})"
        if op.regions:
            head += f" ({', '.join([self.region(region.first_block) for region in op.regions])})"
        return f"{head}{self.attributes(op)} : {self.signature(op)}"

    def _core_module(self, op: Op) -> str:
        """Its head declares the sizes, which are known once its body is printed."""
        body, attrs = self.region(op.body), self.dictionary(op.attrs, "after")
        sizes = f" sizes({self.sizes()})" if self.sizes() else ""
        head = f"core.module after {literals.string(op.attrs['after'])}{sizes}"
        return f"{head} attributes {attrs} {body}" if attrs else f"{head} {body}"
