"""Prints the ops of a thread's program, one after another.

A value gets a `let`, unless its expression is short and is used once, close by.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from xdsl.ir import Block

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import bound_values, extents, number, own_operands
from compiler_bridge.ir.index import product
from compiler_bridge.ir.ops import Op, Value, arguments, name_of, only_user, ops_of, yielded
from compiler_bridge.program.format import Assertion
from compiler_bridge.wgsl import library
from compiler_bridge.wgsl.code import Code, Expression, Form
from compiler_bridge.wgsl.expressions import expression
from compiler_bridge.wgsl.literals import literal, type_name
from compiler_bridge.wgsl.names import Names

_LONGEST_UNNAMED = 56
_HINTS = {
    **dict.fromkeys(["arith.addf", "arith.addi", "math.fma"], "sum"),
    **dict.fromkeys(["arith.subf", "arith.subi"], "difference"),
    **dict.fromkeys(["arith.mulf", "arith.muli"], "product"),
    **dict.fromkeys(["arith.cmpf", "arith.cmpi"], "test"),
    "arith.select": "choice",
    "vector.from_elements": "vector",
}
_ATOMICS = {"maxsi": "atomicMax", "minsi": "atomicMin"}


@dataclass
class Globals:
    """What the functions of one shader share. `names` are those at the module's scope."""

    assertions: list[Assertion]
    names: Names = field(default_factory=Names)
    values: dict[Value, Expression] = field(default_factory=dict)
    functions: dict[str, str] = field(default_factory=dict)
    """The WGSL name of each `kernel.function`."""
    callees: dict[str, None] = field(default_factory=dict)
    """The functions of the library that are called."""


class Statements(Code):
    def __init__(self, shared: Globals) -> None:
        super().__init__(Names(shared.names), shared.callees)
        self.shared, self.values = shared, shared.values

    def run(self, block: Block) -> list[Expression]:
        """Print a block's ops, and give what it yields."""
        for op in ops_of(block)[:-1]:
            _STATEMENTS.get(op.name, Statements._compute)(self, op)
        return [self.values[x] for x in yielded(block)]

    def _define(self, op: Op, hint: str, text: str) -> None:
        self.values[op.result] = Expression(self.let(name_of(op.result) or hint, text))

    def _offer(self, op: Op, hint: str, value: Expression) -> None:
        user = only_user(op.result)
        if value.form == Form.NAME or (
            user is not None
            and user.parent is op.parent
            and len(value.text) <= _LONGEST_UNNAMED
            and not name_of(op.result)
        ):
            self.values[op.result] = value
        else:
            self._define(op, hint, value.text)

    def _compute(self, op: Op) -> None:
        hint = _HINTS.get(op.name) or op.name.partition(".")[2]
        if op.name == "wgsl.call":
            if op.callee not in library.functions():
                raise CompileError.at(op.position, f"wgsl.call: the library has no {op.callee!r}")
            hint, self.callees[op.callee] = op.callee, None
        value = expression(op, [self.values[x] for x in op.inputs])
        if op.name == "kernel.subgroup":
            self._define(op, op.kind, value.text)
        else:
            self._offer(op, hint, value)

    def _constant(self, op: Op) -> None:
        text = literal(op.value, op.result.type.dtype, self.callees)
        self.values[op.result] = Expression(text, Form.OPERATION if text[0] == "-" else Form.NAME)

    def _named(self, hint: str, x: Value) -> str:
        """A name for a value, which WGSL does not take for a constant."""
        value = self.values[x]
        if value.form != Form.NAME or number(x) is not None:
            return self.let(hint, value.text)
        return value.text

    def _indices(self, op: Op, offset: int = 0) -> list[Expression]:
        for var, x in bound_values(op):
            if var not in self.indices:
                self.indices[var] = self._named("index", x)
        return [self.index(index + offset) for index in op.indices]

    def _place(self, op: Op, offset: int = 0) -> str:
        return f"{self.values[op.inputs[0]].text}[{self._indices(op, offset)[0].text}]"

    def _index(self, op: Op) -> None:
        [value], [index] = self._indices(op), op.indices
        if isinstance(index, int):
            value = Expression(literal(index, "i32", self.callees), value.form)
        variables = frozenset().union(*[self.values[x].variables for x in op.inputs])
        self._offer(op, "index", value._replace(variables=variables))

    def _load(self, op: Op) -> None:
        place, memory = self._place(op), op.inputs[0]
        text = f"atomicLoad(&{place})" if _is_atomic(memory) else place
        self._define(op, self.values[memory].text, text)

    def _uniform_load(self, op: Op) -> None:
        self._define(op, "agreed", f"workgroupUniformLoad(&{self._place(op)})")

    def _store(self, op: Op) -> None:
        memory, *values = own_operands(op)
        for offset, x in enumerate(values):
            place, value = self._place(op, offset), self.values[x]
            if _is_atomic(memory):
                self.add(f"atomicStore(&{place}, {value.argument});")
            else:
                self.add(f"{place} = {value.text};")

    def _atomic(self, op: Op) -> None:
        callee = _ATOMICS.get(op.kind) or f"atomic{op.kind.title()}"
        self._call_statement(
            op, "old", f"{callee}(&{self._place(op)}, {self.values[op.inputs[1]].argument})"
        )

    def _update(self, op: Op) -> None:
        place = self._place(op)
        old = self.let("old", f"atomicLoad(&{place})", "var")
        self.values[op.result] = self.values[arguments(op.body)[0]] = Expression(old)
        with self.block("loop"):
            [new] = self.run(op.body)
            outcome = self.let(
                "outcome", f"atomicCompareExchangeWeak(&{place}, {old}, {new.argument})"
            )
            self.add(f"if {outcome}.exchanged {{ break; }}")
            self.add(f"{old} = {outcome}.old_value;")

    def _matrix_load(self, op: Op) -> None:
        array, offset = (self.values[x].text for x in op.inputs)
        order = "col_major" if op.attrs["column_major"] else "row_major"
        callee = f"subgroupMatrixLoad<{type_name(op.result.type.dtype)}, {order}>"
        self._define(op, "matrix", f"{callee}(&{array}, u32({offset}), {op.attrs['stride']}u)")

    def _matrix_store(self, op: Op) -> None:
        array, offset, matrix = (self.values[x].text for x in op.inputs)
        operands = f"&{array}, u32({offset}), {matrix}, {op.attrs['stride']}u"
        self.add(f"subgroupMatrixStore<row_major>({operands});")

    def _call(self, op: Op) -> None:
        given = [*self._indices(op), *(self.values[x] for x in own_operands(op))]
        text = f"{self.shared.functions[op.callee]}({', '.join(x.argument for x in given)})"
        self._call_statement(op, "fetched", text)

    def _call_statement(self, op: Op, hint: str, text: str) -> None:
        if op.outputs and op.result.first_use:
            self._define(op, hint, text)
        else:
            self.add(f"{text};")

    def _alloc(self, op: Op) -> None:
        if op.space == "private":
            name = self.names.fresh(name_of(op.result) or "table")
            self.values[op.result] = Expression(name)
            self.add(f"var {name}: {array_type(op.result)};")

    def _let(self, op: Op) -> None:
        for var, x in bound_values(op):
            self.indices.setdefault(var, self._named("index", x))
        name = self.define(op.vars[0], op.indices[0])
        if op.guarded:
            self.add(f"if {name} >= {self.index(extents(op.vars)[0]).text} {{ return; }}")

    def _size(self, op: Op) -> None:
        self.indices[op.var] = self.let(op.var.name, self.values[op.inputs[0]].text)

    def _push_constants(self, op: Op) -> None:
        self.values[op.result] = Expression(f"push_constants[{number(op.inputs[1])}]")

    def _assert(self, op: Op) -> None:
        found = self.shared.assertions
        found.append({"message": op.message, "line": op.position.line})
        self.add(f"if !{self.values[op.inputs[0]].operand} {{ status[0] = {len(found)}; }}")

    def _variables(self, op: Op, starts: Sequence[str], hints: Sequence[Value]) -> list[str]:
        """The variables that stand for an op's results, and for what its regions carry."""
        default = "result" if op.name == "core.if" else "carried"
        pairs = zip(hints, starts, strict=True)
        names = [self.let(name_of(x) or default, start, "var") for x, start in pairs]
        self.values.update(zip(op.outputs, map(Expression, names), strict=True))
        for block in op.blocks:
            for x, name in zip(arguments(block), names, strict=False):
                self.values[x] = Expression(name, Form.NAME, frozenset([name]))
        return names

    def _assign(self, names: Sequence[str], values: Sequence[Expression]) -> None:
        """As if all at once."""
        assigned: set[str] = set()
        lines = []
        for name, value in zip(names, values, strict=True):
            if name != value.text:
                is_stale = not assigned.isdisjoint(value.variables)
                lines.append(
                    f"{name} = {self.let('next', value.text) if is_stale else value.text};"
                )
                assigned.add(name)
        for line in lines:
            self.add(line)

    def _if(self, op: Op) -> None:
        names = self._variables(
            op, [f"{type_name(x.type.dtype)}()" for x in op.outputs], op.outputs
        )
        then, otherwise = op.blocks
        with self.block(f"if {self.values[op.inputs[0]].text}"):
            self._assign(names, self.run(then))
        if names or len(ops_of(otherwise)) > 1:
            with self.block("else"):
                self._assign(names, self.run(otherwise))

    def _while(self, op: Op) -> None:
        test, body = op.blocks
        names = self._variables(op, [self.values[x].text for x in op.inputs], arguments(body))
        with self.block("loop"):
            self.add(f"if !{self.run(test)[0].operand} {{ break; }}")
            self._assign(names, self.run(body))

    def _for(self, op: Op) -> None:
        count, *starts = (self.values[x] for x in op.inputs)
        limit = count.text if count.form == Form.NAME else self.let("count", count.text)
        names = self._variables(op, [x.text for x in starts], arguments(op.body))
        step = self.names.fresh(op.vars[0].name)
        with self.block(f"for (var {step} = 0; {step} < {limit}; {step}++)"):
            self.indices[op.vars[0]] = step
            self._assign(names, self.run(op.body))


def _is_atomic(memory: Value) -> bool:
    return memory.type.dtype.startswith("atomic")


def array_type(memory: Value) -> str:
    return f"array<{type_name(memory.type.dtype)}, {product(memory.type.shape)}>"


_STATEMENTS: dict[str, Callable[[Statements, Op], None]] = {
    "arith.constant": Statements._constant,
    "core.assert": Statements._assert,
    "core.for": Statements._for,
    "core.if": Statements._if,
    "core.index": Statements._index,
    "core.load": Statements._load,
    "core.size": Statements._size,
    "core.while": Statements._while,
    "hal.interface.binding.subspan": lambda code, op: None,
    "kernel.alloc": Statements._alloc,
    "kernel.atomic": Statements._atomic,
    "kernel.barrier": lambda code, op: code.add(f"{op.space}Barrier();"),
    "kernel.call": Statements._call,
    "kernel.comment": lambda code, op: code.comment(op.message),
    "kernel.function": lambda code, op: None,
    "kernel.let": Statements._let,
    "kernel.load": Statements._load,
    "kernel.matrix_load": Statements._matrix_load,
    "kernel.matrix_store": Statements._matrix_store,
    "kernel.store": Statements._store,
    "kernel.uniform_load": Statements._uniform_load,
    "kernel.update": Statements._update,
    "tensor.extract": Statements._push_constants,
}
