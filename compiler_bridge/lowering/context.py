"""The interpreter that lowers source ops: it gives each to its dialect's rule."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeAlias

from xdsl.ir import Block, SSAValue

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import CompileError, Diagnostic, Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.elements import ELEMENTS
from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    Index,
    Var,
    fits_word,
    is_size,
    linearize,
    product,
)
from compiler_bridge.ir.ops import (
    Op,
    Value,
    arguments,
    inherit_name,
    name_of,
    ops_of,
    producer,
    walk,
    yielded,
)
from compiler_bridge.ir.quantized_type import QuantizedType
from compiler_bridge.ir.simplify import index_of
from compiler_bridge.ir.tensor_builder import Indices, Scope, TensorBuilder, Values
from compiler_bridge.ir.types import DYNAMIC, Type, is_complex, signless, tensor
from compiler_bridge.lowering.attribute_kinds import check_kinds
from compiler_bridge.lowering.control import accumulation
from compiler_bridge.lowering.control.host import HostControl
from compiler_bridge.lowering.idioms.index_tables import find_formula
from compiler_bridge.lowering.memory import scopes
from compiler_bridge.lowering.memory.buffers import Buffer, Memory, Memref, declared_memref
from compiler_bridge.lowering.memory.effects import Effects, effects_of
from compiler_bridge.lowering.sizes.solver import SizeSolver, UnknownSize
from compiler_bridge.lowering.source_ops import WatchedAttributes, check_operands
from compiler_bridge.reader.advice import unsupported_op

Rule: TypeAlias = Callable[..., Any]

DIALECTS = {
    *("affine", "arith", "bufferization", "builtin", "cf", "chlo", "complex", "core"),
    *("flow", "index", "linalg", "math", "ml_program", "scf", "sdy", "shape"),
    *("spirv", "stablehlo", "tensor", "tm_tensor", "tosa", "ub", "util", "vector"),
    *("gpu", "hal", "memref"),
}
CALLS = {"func.call": "callee", "stablehlo.composite": "decomposition"}
"""The ops that call a function, and the attribute that names it."""


@dataclass(frozen=True)
class Bundle:
    """A tuple's members. A token has none."""

    members: Sequence[Any]


def flattened(values: Sequence[Any]) -> Iterator[Any]:
    """The values or the types, with each tuple's members in its place."""
    for value in values:
        if isinstance(value, Bundle) or getattr(value, "container", "") in ("tuple", "opaque"):
            yield from flattened(value.members)
        else:
            yield value


def bundled(types: Sequence[Type], values: Iterator[Value]) -> list[Any]:
    """The inverse of `flattened`: the values, in the tuples and with the tokens of the types."""
    return [
        Bundle(bundled(type.members, values))
        if type.container in ("tuple", "opaque")
        else next(values)
        for type in types
    ]


@cache
def _tables_of(dialect: str) -> Mapping[str, Any]:
    """A dialect's module has `RULES`, and may name `HARMLESS` attributes and `ON_TUPLES` ops.

    Unless it has `ON_QUANTIZED`, to apply its rules through, they see quantized types' integers.
    """
    return (
        vars(importlib.import_module(f"{__package__}.dialects.{dialect}"))
        if dialect in DIALECTS
        else {}
    )


def rules_of(dialect: str) -> Mapping[str, Rule]:
    rules: Mapping[str, Rule] = _tables_of(dialect).get("RULES", {})
    return rules


def direct_rule(op: Op) -> Rule | None:
    """None for a call, and for an op that is not supported."""
    if op.name == "stablehlo.composite":
        rule: Rule | None = _tables_of("stablehlo")["COMPOSITES"].get(str(op.attrs.get("name")))
        return rule
    return rules_of(op.name.partition(".")[0]).get(op.name)


class Lowering(TensorBuilder):
    """What a rule builds with. After a refusal it goes on, so one compile finds them all."""

    def __init__(self, block: Block, compilation: Compilation, module: Op) -> None:
        super().__init__(block)
        self.compilation, self.module = compilation, module
        self.symbols = {op.sym_name: op for op in ops_of(module.body) if "sym_name" in op.attrs}
        self.errors: dict[Diagnostic, None] = {}
        self.iteration: Sequence[Index] = ()
        """The indices of the linalg op whose body is being lowered."""
        self.memory = Memory()
        self.effects: Callable[[Op], Effects] = cache(partial(effects_of, symbols=self.symbols))
        self._lowered: dict[Value, Any] = {}
        self._call_lines: list[int] = []
        self._budget = compilation.limits.max_ops
        self.solver = solver = SizeSolver(self, compilation)
        self._host = HostControl(self, solver)
        # Rules ask about sizes, and accumulate, by these names.
        self.known, self.host_value, self.static = solver.known, solver.host_value, solver.static
        self.sizes, self.try_sizes = solver.sizes, solver.try_sizes
        self.same, self.same_shape, self.require = solver.same, solver.same_shape, solver.require
        self.sum = partial(accumulation.add_up, self)
        self.reduce = partial(accumulation.reduce, self)
        self.fold = partial(accumulation.fold, self)

    @property
    def in_loop(self) -> bool:
        """Whether the host will repeat the ops being built."""
        return self._host.in_loop

    @property
    def is_outermost(self) -> bool:
        """Whether ops being built run once in every call."""
        return len(self._scopes) == 1

    def is_in_this_block(self, x: Value) -> bool:
        return x.owner.parent is self._scopes[-1].block

    def size(self, x: Value) -> Index:
        """In a draft no tensor is stored, so a size may change from step to step."""
        found = index_of(x) if self.memory.draft else None
        return self.solver.size(x) if found is None else found

    def reached_buffers(self) -> list[Buffer]:
        """The memory that the op being lowered may change in its regions."""
        op = self.memory.op
        if op is None or not (op.regions or op.name == "gpu.launch_func"):
            return []
        return scopes.reached(self, self.memory, self.effects(op), self.symbols, self.lowered)

    def region(
        self,
        build: Callable[[Values], Values],
        types: Iterable[Type] = (),
        loop_vars: Sequence[Var] = (),
        **options: bool,
    ) -> Scope:
        draft = self.memory.draft
        if draft is None:
            return super().region(build, types, loop_vars, **options)

        def noted(given: Values) -> Values:
            draft.blocks.append(self._scopes[-1].block)
            return build(given)

        return super().region(noted, types, loop_vars, **options)

    def warn(self, message: str) -> None:
        self.compilation.warn(self.position, message)

    def lowered(self, source: Value) -> Any:
        return self._lowered[source]

    def inline(self, block: Block, given: Sequence[Any]) -> list[Any]:
        """Lower a source block on these arguments, and give its terminator's operands."""
        expected = arguments(block)
        if len(expected) != len(given):
            raise Refusal(f"its region takes {len(expected)} arguments, but {len(given)} are given")
        for source, value in zip(expected, given, strict=True):
            self._lowered[source] = self._as_declared(value, source.type, "its region takes")
        *ops, end = ops_of(block)
        position = self.position
        for op in ops:
            self._lower(op)
        self.position = position
        return [self._lowered[x] for x in end.inputs]

    def call(self, name: str, given: Sequence[Any]) -> list[Any]:
        function = self.symbols.get(name)
        if function is None or not function.blocks:
            raise Refusal(f"@{name} has no body in this module")
        if self.in_body:
            self.lines.add(self.position.line)
        self._call_lines.append(self.position.line)
        try:
            return self.inline(function.body, given)
        finally:
            self._call_lines.pop()

    def structured(
        self,
        name: str,
        operands: Values,
        types: Iterable[Type],
        scopes: Sequence[Scope],
        **attrs: Any,
    ) -> Op:
        """A kernel also comes from the lines of the calls that led to it."""
        op = super().structured(name, operands, types, scopes, **attrs)
        if self._call_lines and "lines" in op.attrs:
            op.lines = frozenset([*op.lines, *self._call_lines])
        return op

    def _lower(self, op: Op) -> None:
        self.position = op.position
        self._budget -= 1
        if self._budget < 0:
            raise too_many_ops(op, self.compilation)
        outer, self.memory.op = self.memory.op, op
        try:
            results = self._results(op)
        except Refusal as refusal:
            results = self._refuse(op, refusal)
        except (CompileError, MemoryError, RecursionError):
            raise
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            message = f"internal compiler error in the rule for {op.name} ({detail})"
            raise CompileError.at(op.position, message) from error
        self.memory.op = outer
        for source, value in zip(op.outputs, results, strict=True):
            self._lowered[source] = value
            if name_of(source) and isinstance(value, SSAValue):
                _carry_name(value, source)

    def _results(self, op: Op) -> list[Any]:
        operands = [self._lowered[x] for x in op.inputs]
        if rule := direct_rule(op) or self._library_rule(op):
            results = self._apply(rule, op, operands)
        elif op.name in CALLS:
            results = self.call(op.attrs[CALLS[op.name]], operands)
        else:
            raise Refusal(unsupported_op(op.name))
        if isinstance(results, SSAValue | Bundle | Memref):
            results = [results]
        if len(results or ()) != len(op.results):
            raise Refusal(f"it gives {len(results or ())} results, not {len(op.results)}")
        return [
            self._as_declared(value, source.type, "its result is declared as")
            for value, source in zip(results or (), op.outputs, strict=True)
        ]

    def _library_rule(self, op: Op) -> Rule | None:
        """For a call of a function that `mlir-runner` would find in its libraries."""
        if op.name != "func.call" or self.symbols[op.callee].blocks:
            return None
        rule: Rule | None = importlib.import_module(f"{__package__}.dialects.runner").rule_for(op)
        return rule

    def _apply(self, rule: Rule, op: Op, operands: Sequence[Any]) -> Any:
        dialect = op.name.partition(".")[0]
        tables = _tables_of(dialect)
        check_operands(rule, op, operands, on_tuples=op.name in tables.get("ON_TUPLES", ()))
        if not isinstance(attrs := op.attrs, WatchedAttributes):
            check_kinds(dialect, attrs)
            op.attrs = attrs = WatchedAttributes(attrs)
        if "ON_QUANTIZED" in tables and any(
            isinstance(x.type, QuantizedType) for x in (*op.inputs, *op.outputs)
        ):
            results = tables["ON_QUANTIZED"](rule, self, op, operands)
        else:
            results = rule(self, op, *operands)
        for name in attrs.ignored(tables.get("HARMLESS", ())):
            message = f"the attribute `{name}` is not supported, and is ignored"
            self.compilation.warn(op.position, f"{op.name}: {message}")
        return results

    def _as_declared(self, value: Any, declared: Type, what: str) -> Any:
        """Check a value against the source's type, and take any extents that only that knows."""
        if declared.container in ("tuple", "opaque"):
            return value
        if isinstance(value, Bundle):
            raise Refusal(f"{what} {declared}, but it is a tuple")
        if isinstance(value, Memref) or declared.container == "memref":
            return declared_memref(value, declared, what)
        found = value.type
        if ELEMENTS[found.dtype].program_version > 1 and not self.compilation.use_version_2():
            raise Refusal(f"the element type {declared.dtype} needs program_version 2")
        if found.dtype == signless(declared.dtype):
            if found.shape == declared.shape or declared.container == "unranked":
                return self.solver.simplified(value)
            pairs = list(zip(found.shape, declared.shape, strict=False))
            if found.rank == declared.rank and all(
                m in (n, DYNAMIC) or not isinstance(n, int) for n, m in pairs
            ):
                shape = tuple([n if m == DYNAMIC else self.same(n, m) for n, m in pairs])
                if shape == found.shape:
                    return value
                return self.generate(shape, lambda i: self.load(value, i))
        shown = found.dtype if declared.container == "scalar" and not found.shape else found
        raise Refusal(f"{what} {declared}, but it is {shown}")

    def _refuse(self, op: Op, refusal: Refusal) -> list[Any]:
        self.position = op.position
        # A stand-in's size is unknown, which is no fault of the ops that use it.
        if not (self.errors and (isinstance(refusal, UnknownSize) or self._is_excused(op))):
            self._report(op, str(refusal))
        for block in op.blocks:
            for inner in walk(block):
                if inner.next_op and inner.name not in CALLS and not direct_rule(inner):
                    self._report(inner, unsupported_op(inner.name))
        return [self._stand_in(x.type) for x in op.outputs]

    def _is_excused(self, op: Op) -> bool:
        """Whether a supported op failed on an operand that even a stand-in could not replace."""
        lost = any(self._lowered.get(x) is None for x in op.inputs)
        return lost and (op.name in CALLS or direct_rule(op) is not None)

    def _report(self, op: Op, message: str) -> None:
        self.errors[Diagnostic.at(op.position, f"{op.name}: {message}")] = None

    def _stand_in(self, declared: Type) -> Any:
        """Something of the right type for later ops to be lowered on."""
        if declared.container == "tuple":
            return Bundle([self._stand_in(member) for member in declared.members])
        if declared.container in ("opaque", "unranked", "memref"):
            return None
        shape = [Var("s", 0, 2**30).expr if n == DYNAMIC else n for n in declared.shape]
        op = Op("core.unknown", (), [tensor(shape, signless(declared.dtype))])
        self.block.add_op(op)
        return op.result

    def ops(self, name: str, operands: Values, dtypes: Sequence[str], **attrs: Any) -> Values:
        alike = operands[1:] if name == "arith.select" else operands
        if (
            len(alike) == 2
            and name.startswith("arith.")
            and alike[0].type.dtype != alike[1].type.dtype
        ):
            first, second = (x.type.dtype for x in alike)
            raise Refusal(f"the element types {first} and {second} must be the same")
        return super().ops(name, operands, dtypes, **attrs)

    def compare(self, predicate: str, a: Value, b: Value, unsigned: bool = False) -> Value:
        if is_complex(a.type.dtype) and predicate not in ("eq", "ne"):
            raise Refusal("complex numbers have no order")
        return super().compare(predicate, a, b, unsigned)

    def as_index(self, x: Value, low: int = INT32_MIN, high: int = INT32_MAX) -> Index:
        found = None if x.type.container == "scalar" else self.host_value(x)
        if found is not None and fits_word(found):
            return found
        return super().as_index(x, low, high)

    def _common_shape(self, types: Sequence[Type]) -> Indices:
        for other in types[1:]:
            if other.shape != types[0].shape:
                self.same_shape(types[0], other)
        return super()._common_shape(types)

    def generate_many(self, shape: Indices, element: Callable[[Indices], Values]) -> Values:
        if shape and not (self.memory.draft and not all(map(is_size, shape))):
            shape = self.solver.checked_shape(shape)
        return super().generate_many(shape, element)

    def dense(self, value: Dense) -> Value:
        formula, shape = find_formula(value), value.shape
        if formula is None:
            return super().dense(value)
        return self.generate(
            shape, lambda i: self.index(formula.at(linearize(i, shape)), value.dtype)
        )

    def reshape(self, x: Value, shape: Indices) -> Value:
        before, after = product(x.type.shape), product(shape)
        if isinstance(before - after, int) and before != after:
            raise Refusal(f"the elements of {x.type} do not fill the new shape exactly")
        self.same(before, after)
        return super().reshape(x, shape)

    def check(self, condition: Value, message: str) -> None:
        """Fail the call unless the condition holds."""
        holds = self.solver.size_condition(condition)
        if holds == 1:
            return
        if holds is not None and self.is_outermost:
            self.require(holds - 1, message)
        elif self.in_body:
            self.add_assertion(condition, message)
        else:
            self.add_check((), lambda _: self.add_assertion(condition, message))

    def for_(self, count: Index, inits: Values, step: Callable[[Index, Values], Values]) -> Values:
        if self.in_body:
            return super().for_(count, inits, lambda n, old: self._host.matching(old, step(n, old)))
        memory = scopes.Carried(self.reached_buffers())

        def checked(n: Index, old: Values) -> Values:
            return self._host.matching(old, memory.joined(step(n, memory.split(old))))

        return memory.split(self._host.for_(count, memory.joined(inits), checked))

    def while_(
        self,
        inits: Values,
        test: Callable[[Values], Value],
        step: Callable[[Values], Values],
        most_steps: int | None = None,
    ) -> Values:
        memory = scopes.Carried(() if self.in_body else self.reached_buffers())

        def checked(old: Values) -> Values:
            return self._host.matching(old, memory.joined(step(memory.split(old))))

        if self.in_body:
            return super().while_(inits, test, checked, most_steps)
        loop = self._host.while_(memory.joined(inits), lambda old: test(memory.split(old)), checked)
        return memory.split(loop)

    def if_(
        self, condition: Value, then: Callable[[], Values], otherwise: Callable[[], Values]
    ) -> Values:
        if self.in_body:
            return super().if_(condition, then, otherwise)
        memory = scopes.Carried(self.reached_buffers())
        arms = (partial(memory.arm, arm) for arm in (then, otherwise))
        return memory.split(self._host.if_(condition, *arms))


def too_many_ops(op: Op, compilation: Compilation) -> CompileError:
    return CompileError.at(
        op.position,
        "with its calls inlined, the program is over the limit max_ops of "
        f"{compilation.limits.max_ops} ops",
    )


def _carry_name(value: Value, source: Value) -> None:
    """Name a result, and the scalar that stands for its elements, as the source does."""
    op = producer(inherit_name(value, source))
    if op is not None and op.name == "core.generic":
        inherit_name(yielded(op.body)[op.outputs.index(value)], source)
