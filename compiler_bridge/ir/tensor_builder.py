"""Builds the core's structured ops from Python functions that compute one element."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from xdsl.ir import Block

from compiler_bridge.diagnostics import START, Position, Refusal
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import KERNELS, extents, indexed, indices_of, new_vars, number
from compiler_bridge.ir.dense import Dense, Number
from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    Index,
    Var,
    bounds,
    complexity,
    delinearize,
    linearize,
    recombine,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import (
    Op,
    Value,
    append,
    arguments,
    new_block,
    ops_of,
    producer,
    walk,
    yielded,
)
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.ir.types import Type, scalar, signless, tensor

Values: TypeAlias = Sequence[Value]
Indices: TypeAlias = Sequence[Index]
Step: TypeAlias = Callable[[Indices, Values], Values]
Combiner: TypeAlias = Callable[[Values, Values], Values]
Write: TypeAlias = Callable[[Indices, Values], tuple[Value, Indices, Values]]

# Views of views multiply their index expressions. One that passes this is left to be stored.
_MOST_VIEW_COMPLEXITY = 64
_EVERY_SCOPE = -1


@dataclass(eq=False)
class Scope:
    """A block under construction. Its ops may rise as far as the scope at depth `floor`.

    `needs` has a bit for each depth whose values the block uses.
    """

    block: Block
    depth: int
    floor: int
    in_body: bool
    needs: int = 0
    is_open: bool = True


class TensorBuilder(Builder):
    """In a body, each op goes in the outermost loop that has what it needs.

    A single number is a scalar in a body and a rank-0 tensor outside one, so arithmetic is
    written once for both. `load` stands only in a body; `extract` reads an element anywhere.
    """

    def __init__(self, block: Block, before: Op | None = None, position: Position = START) -> None:
        super().__init__(block, before, position)
        self._scopes = [Scope(block, 0, 0, False)]
        self._homes: dict[Value | Var, Scope] = {}
        self.transparent: set[Op] = set()
        """The generics whose elements are computed where they are loaded."""
        self.lines: set[int] = set()
        """The source lines of what has been inlined into the kernel being built."""
        self.in_body = False
        self._has_assertions = False

    def insert(self, op: Op, needs: int = 0) -> Values:
        scope = self._scopes[-1]
        if scope.floor < scope.depth:
            needs = (needs | self._needs(op)) & ((2 << scope.depth) - 1)
            scope = self._scopes[max(scope.floor, needs.bit_length() - 1)]
            scope.needs |= needs
        elif self.in_body:
            scope.needs |= needs | self._needs(op)
        if not scope.depth:
            return super().insert(op)
        append(scope.block, op)
        for result in op.outputs:
            self._homes[result] = scope
        return op.outputs

    def _needs(self, op: Op) -> int:
        used: list[Value | Var] = list(op.inputs)
        for index in op.attrs.get("indices", ()):
            used += variables(index)
        needs = 0
        for item in used:
            if home := self._homes.get(item):
                needs |= 1 << home.depth
        return needs

    def _recall(self, key: Hashable) -> Values | None:
        values = self._made.get(key)
        if values and all(self._homes.get(x, self._scopes[0]).is_open for x in values):
            return values
        return None

    def region(
        self,
        build: Callable[[Values], Values],
        types: Iterable[Type] = (),
        loop_vars: Sequence[Var] = (),
        *,
        body: bool = False,
        sealed: bool = False,
    ) -> Scope:
        """A block that yields what `build` makes of its arguments. No op leaves a sealed one."""
        outer, depth = self._scopes[-1], len(self._scopes)
        floor = outer.floor if outer.in_body and not sealed else depth
        scope = Scope(new_block(types), depth, floor, body or outer.in_body)
        self._homes |= dict.fromkeys([*arguments(scope.block), *loop_vars], scope)
        self._scopes.append(scope)
        self.in_body = scope.in_body
        try:
            results = build(arguments(scope.block))
            if scope.in_body:
                results = [self.scalar(x) for x in results]
            end = Op("core.yield", results, position=self.position)
            scope.block.add_op(end)
            scope.needs = (scope.needs | self._needs(end)) & ((1 << depth) - 1)
        finally:
            self._scopes.pop().is_open = False
            self.in_body = outer.in_body
        if body and not outer.in_body:
            self._made.clear()
            remove_dead_ops(scope.block)
        return scope

    def structured(
        self,
        name: str,
        operands: Values,
        types: Iterable[Type],
        scopes: Sequence[Scope],
        **attrs: Any,
    ) -> Op:
        if name in KERNELS:
            attrs["lines"] = frozenset({self.position.line, *self.lines})
            if not self.in_body:
                self.lines = set()
        op = Op(name, operands, types, attrs, [scope.block for scope in scopes], self.position)
        # A loop that may not end must not run where the source would not run it.
        needs = _EVERY_SCOPE if name == "core.while" else 0
        for scope in scopes:
            needs |= scope.needs
        self.insert(op, needs)
        if self._has_assertions and name in ("core.generic", "core.scatter"):
            self._separate_assertions(op)
        return op

    def _separate_assertions(self, kernel: Op) -> None:
        """Move them to a kernel of their own, since fusion skips and repeats points."""
        assertions = [inner for inner in walk(kernel.body) if inner.name == "core.assert"]
        if not assertions:
            return
        if self.in_body:
            raise Refusal("an assertion on whole tensors cannot stand inside another op's body")
        shape = extents(kernel.vars)
        self.add_check(shape, lambda i: Copier(self).body(kernel, i, kernel.inputs))
        for assertion in assertions:
            assertion.remove()
        remove_dead_ops(kernel.body)

    def add_check(self, shape: Indices, build: Callable[[Indices], object]) -> None:
        """A `core.check` of the assertions that `build` makes at each point."""
        loop_vars = new_vars(shape, "i")

        def body(_: Values) -> Values:
            build(indices_of(loop_vars))
            return ()

        scope = self.region(body, (), loop_vars, body=True)
        self._has_assertions = False
        if len(ops_of(scope.block)) > 1:
            self.structured("core.check", (), (), [scope], vars=loop_vars)

    def scalar(self, x: Value) -> Value:
        if x.type.container == "scalar":
            return x
        if x.type.shape:
            raise Refusal(f"expected a single element here, but found {x.type}")
        return self.extract(x, ())

    def generate_many(self, shape: Indices, element: Callable[[Indices], Values]) -> Values:
        """Tensors whose elements at each point are what `element` makes of its indices."""
        if self.in_body and not shape:
            return [self.scalar(x) for x in element(())]
        loop_vars = new_vars(shape, "i")
        scope = self.region(lambda _: element(indices_of(loop_vars)), (), loop_vars, body=True)
        types = [tensor(shape, x.type.dtype) for x in yielded(scope.block)]
        op = self.structured("core.generic", (), types, [scope], vars=loop_vars)
        if self.in_body or is_view(scope.block):
            self.transparent.add(op)
        return op.outputs

    def generate(self, shape: Indices, element: Callable[[Indices], Value]) -> Value:
        return self.generate_many(shape, lambda i: [element(i)])[0]

    def _as_scalars(self, indices: Indices) -> tuple[Index, ...]:
        """The indices, with each variable that stands for a rank-0 tensor loaded."""
        held = {
            var: var.value
            for index in indices
            for var in variables(index)
            if var.value is not None and var.value.type.container != "scalar"
        }
        if not held:
            return tuple(indices)
        loaded = {
            var: self.as_index(held[var], var.low, var.high)
            for var in sorted(held, key=lambda var: var.order)
        }
        return tuple([substitute(index, loaded) for index in indices])

    def extract(self, x: Value, indices: Indices) -> Value:
        """One element of a tensor, in a body or outside one."""
        if not (indices or x.type.shape) and x.type.container != "scalar" and not self.in_body:
            return x
        return self.generate((), lambda _: self.load(x, indices))

    def load(self, x: Value, indices: Indices) -> Value:
        """The scalar at these indices of a tensor. A scalar is its own only element."""
        assert self.in_body, "outside a body, an element is read by extract"
        type = x.type
        if len(indices) != len(type.shape):
            raise Refusal(f"{type} cannot be read with {len(indices)} indices")
        if type.container == "scalar":
            return x
        indices = self._as_scalars(indices)
        if 1 in type.shape:
            indices = tuple([0 if n == 1 else i for i, n in zip(indices, type.shape, strict=True)])
        op = producer(x)
        if op is not None:
            if op in self.transparent:
                return self.inlined(op, indices)[op.outputs.index(x)]
            if op.name == "core.constant" and op.value.data is not None:
                position = linearize(indices, type.shape)
                if isinstance(position, int) and 0 <= position < op.value.count:
                    return self.constant(op.value.at(position), type.dtype)
        return self._indexed("core.load", (x,), indices, type.dtype)

    def load_flat(self, x: Value, position: Index) -> Value:
        """The scalar at a row-major position, as every load is after `flatten`."""
        return self._indexed("core.load", (x,), (recombine(position),), x.type.dtype)

    def in_order(
        self,
        name: str,
        operands: Values,
        position: Index | None,
        types: Iterable[Type] = (),
        scopes: Sequence[Scope] = (),
        **attrs: Any,
    ) -> Values:
        """An op of a launch that is neither moved nor shared. `ir/threads.py` has each."""
        if position is not None:
            operands, own = indexed(operands, self._as_scalars([position]))
            attrs |= own
        op = Op(name, operands, types, attrs, [scope.block for scope in scopes], self.position)
        return self.insert(op, _EVERY_SCOPE)

    def inlined(self, generic: Op, indices: Indices) -> Values:
        """The elements of a generic's results, computed here."""
        key = (generic, *indices)
        values = self._recall(key)
        if values is None:
            self.lines.update(generic.lines)
            values = self._made[key] = Copier(self).body(generic, indices)
        return values

    def elementwise_many(self, element: Callable[..., Values], *tensors: Value) -> Values:
        """Apply a function of scalars to tensors that have one shape, or rank 0."""
        return self.generate_many(
            self._common_shape([x.type for x in tensors if x.type.shape]),
            lambda i: element(*[self.load(x, i if x.type.shape else ()) for x in tensors]),
        )

    def elementwise(self, element: Callable[..., Value], *tensors: Value) -> Value:
        return self.elementwise_many(lambda *scalars: [element(*scalars)], *tensors)[0]

    def _common_shape(self, types: Sequence[Type]) -> Indices:
        return types[0].shape if types else ()

    def reshape(self, x: Value, shape: Indices) -> Value:
        old = x.type.shape
        if tuple(shape) == old:
            return x
        if 0 in shape:
            return self.splat(shape, 0, x.type.dtype)
        return self.generate(shape, lambda i: self.load(x, _reshaped(i, shape, old)))

    def splat(self, shape: Indices, value: Number, dtype: str) -> Value:
        return self.generate(shape, lambda _: self.constant(value, dtype))

    def dense(self, value: Dense) -> Value:
        value = replace(value, dtype=signless(value.dtype))
        if value.is_splat or not value.count:
            return self.splat(value.shape, value.at(0) if value.count else 0, value.dtype)
        type = tensor(value.shape, value.dtype)
        op = Op("core.constant", (), [type], {"value": value}, position=self.position)
        return super().insert(op)[0]

    def constant(self, value: Number, dtype: str) -> Value:
        return super().constant(value, dtype) if self.in_body else self.splat((), value, dtype)

    def like(self, model: Value, value: Number) -> Value:
        return self.splat(model.type.shape, value, model.type.dtype)

    def ops(self, name: str, operands: Values, dtypes: Sequence[str], **attrs: Any) -> Values:
        if self.in_body and all(x.type.container == "scalar" for x in operands):
            return super().ops(name, operands, dtypes, **attrs)
        return self.elementwise_many(lambda *xs: self.ops(name, xs, dtypes, **attrs), *operands)

    def index(self, index: Index, dtype: str = "i32") -> Value:
        if not self.in_body:
            return self.generate((), lambda _: self.index(index, dtype))
        return super().index(self._as_scalars([index])[0], dtype)

    def as_index(self, x: Value, low: int = INT32_MIN, high: int = INT32_MAX) -> Index:
        if self.in_body:
            return super().as_index(self.scalar(x), low, high)
        return Var("v", low, high, value=x).expr

    def scatter(self, targets: Values, domain: Indices, write: Write) -> Values:
        """The targets after a write from each point of the domain, no two to one element.

        `write` is given the point and the targets, and gives a condition, indices and values.
        """
        if self.in_body:
            raise Refusal("a tensor cannot be updated inside the body of another op")
        if 0 in domain:
            return targets
        loop_vars = new_vars(domain, "i")

        def build(current: Values) -> Values:
            condition, indices, values = write(indices_of(loop_vars), current)
            return [condition, self.index(linearize(indices, targets[0].type.shape)), *values]

        types = [x.type for x in targets]
        scope = self.region(build, types, loop_vars, body=True)
        return self.structured("core.scatter", targets, types, [scope], vars=loop_vars).outputs

    def reduction(
        self, extents: Indices, starts: Values, step: Step, combine: Combiner, ordered: bool = False
    ) -> Values:
        """A `core.reduce`. `starts` may be counted any number of times."""
        starts = [self.scalar(x) for x in starts]
        if 0 in extents:
            return starts
        loop_vars = new_vars(extents, "k")
        if all(extent == 1 for extent in extents):
            return [self.scalar(x) for x in step(indices_of(loop_vars), starts)]
        types, count = [x.type for x in starts], len(starts)
        steps = self.region(lambda old: step(indices_of(loop_vars), old), types, loop_vars)
        joins = self.region(lambda both: combine(both[:count], both[count:]), types * 2)
        attrs = {"vars": loop_vars, "ordered": ordered}
        return self.structured("core.reduce", starts, types, [steps, joins], **attrs).outputs

    def attend(
        self, keys: Index, terms: Callable[[Index], Values], empty_is_zero: bool, results: int = 1
    ) -> Values:
        """A `core.attend`. `terms` gives a key's score, value and ceiling."""
        key = Var.below("key", keys)
        scope = self.region(lambda _: terms(indices_of([key])[0]), (), [key])
        attrs = {"vars": (key,), "empty_is_zero": empty_is_zero}
        return self.structured(
            "core.attend", (), [scalar("f32")] * results, [scope], **attrs
        ).outputs

    def for_(self, count: Index, inits: Values, step: Callable[[Index, Values], Values]) -> Values:
        """A loop in a body."""
        inits = [self.scalar(x) for x in inits]
        if bounds(count)[1] <= 0:
            return inits
        if count == 1:
            return [self.scalar(x) for x in step(0, inits)]
        var, types = Var.below("n", self._as_scalars([count])[0]), [x.type for x in inits]
        operands = [self.index(count), *inits]
        scope = self.region(lambda old: step(var.expr, old), types, [var])
        return self.structured("core.for", operands, types, [scope], vars=(var,)).outputs

    def while_(
        self,
        inits: Values,
        test: Callable[[Values], Value],
        step: Callable[[Values], Values],
        most_steps: int | None = None,
    ) -> Values:
        """A loop in a body. Unless the caller vouches for `most_steps`, it will get a budget."""
        inits = [self.scalar(x) for x in inits]
        types = [x.type for x in inits]
        scopes = [self.region(lambda old: [test(old)], types), self.region(step, types)]
        attrs = {} if most_steps is None else {"most_steps": most_steps}
        return self.structured("core.while", inits, types, scopes, **attrs).outputs

    def if_(
        self, condition: Value, then: Callable[[], Values], otherwise: Callable[[], Values]
    ) -> Values:
        condition = self.scalar(condition)
        if number(condition) is not None:
            return then() if number(condition) else otherwise()
        scopes = [
            self.region(lambda _: then(), sealed=True),
            self.region(lambda _: otherwise(), sealed=True),
        ]
        types = [x.type for x in yielded(scopes[0].block)]
        return self.structured("core.if", [condition], types, scopes).outputs

    def add_assertion(self, condition: Value, message: str) -> None:
        condition = self.scalar(condition)
        if number(condition) != 1:
            self._has_assertions = True
            op = Op("core.assert", [condition], (), {"message": message}, position=self.position)
            self.insert(op, _EVERY_SCOPE)


def is_view(body: Block) -> bool:
    """Whether a generic only repeats a constant, an index or the elements of one tensor."""
    ops = ops_of(body)[:-1]
    if len(ops) == 2 and (ops[0].name, ops[1].name) == ("core.index", "arith.extsi"):
        ops.pop()
    if len(ops) != 1:
        return not ops
    if ops[0].name in ("core.load", "core.index"):
        return sum(map(complexity, ops[0].indices)) <= _MOST_VIEW_COMPLEXITY
    return ops[0].name == "arith.constant"


def _reshaped(indices: Indices, shape: Indices, old: Indices) -> list[Index]:
    """The indices that an element had before a reshape. Axes that it leaves alone stay simple."""
    if shape and old and shape[0] == old[0]:
        return [indices[0], *_reshaped(indices[1:], shape[1:], old[1:])]
    if shape and old and shape[-1] == old[-1]:
        return [*_reshaped(indices[:-1], shape[:-1], old[:-1]), indices[-1]]
    return delinearize(linearize(indices, shape), old)
