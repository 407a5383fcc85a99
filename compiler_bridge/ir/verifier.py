"""Checks a module against the table of ops, and that each value and variable is in scope."""

from __future__ import annotations

from collections.abc import Iterable

from xdsl.ir import Block

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import (
    HOST_CONTROL,
    KERNELS,
    extents,
    functions,
    launch_of,
    own_operands,
)
from compiler_bridge.ir.definitions import DEFINITIONS, effect_of
from compiler_bridge.ir.definitions.definition import (
    Definition,
    Effect,
    Invalid,
    Level,
    Place,
    require,
)
from compiler_bridge.ir.definitions.matrix_ops import matrix_of
from compiler_bridge.ir.definitions.shapes import counts, has_dtype, same_types
from compiler_bridge.ir.elements import ELEMENTS, split_vector
from compiler_bridge.ir.index import Expr, Index, Var, variables
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, users, walk, yielded
from compiler_bridge.ir.types import is_unsigned

_PLACES = {
    Place.MODULE: "directly in the module",
    Place.HOST: "directly in a function",
    Place.KERNEL: "directly in a core.kernel",
    Place.BODY: "in the body of a generic, a scatter or a check",
    Place.THREAD: "in a launch",
}
_REGISTERS = ("i1", "i32", "f32")
_INSIDE = {
    "core.function": Place.HOST,
    "core.kernel": Place.KERNEL,
    **dict.fromkeys(KERNELS, Place.BODY),
    "kernel.launch": Place.THREAD,
}


def verify(module: Op, level: Level) -> None:
    """Raise `CompileError` at the first op that is invalid."""
    if not functions(module):
        raise CompileError.at(module.position, "there is no core.function to compile")
    verifier = _Verifier(module, level)
    for op in ops_of(module.body):
        verifier.op(op, Place.MODULE)


class _Verifier:
    def __init__(self, module: Op, level: Level) -> None:
        self.level = level
        self.symbols = {op.attrs.get("sym_name"): op for op in ops_of(module.body)}
        self.visible: dict[Value | Var, None] = {}
        self.functions: dict[str, Op] = {}

    def op(self, op: Op, place: Place) -> None:
        try:
            definition = self._definition(op, place)
            self._operands(op)
            self._regions(op, place)
            if self.level == Level.BUFFERS and place == Place.HOST and op.name in HOST_CONTROL:
                _verify_command(op)
            else:
                definition.verify(op)
            self._references(op, place)
            if place == Place.HOST:
                self._indices(n for x in op.outputs for n in x.type.shape)
        except Invalid as invalid:
            raise CompileError.at(op.position, f"{op.name}: {invalid}") from None
        self.visible |= dict.fromkeys(op.outputs)
        if op.name in ("kernel.let", "core.size"):
            self.visible[op.attrs.get("var") or op.vars[0]] = None

    def _definition(self, op: Op, place: Place) -> Definition:
        definition = DEFINITIONS.get(op.name)
        if definition is None:
            raise Invalid("there is no such op at this stage")
        require(place & definition.places, f"it cannot stand {_PLACES[place]}")
        fits = definition.first <= self.level <= definition.last
        if op.name in KERNELS:
            fits &= (place == Place.HOST) == (self.level < Level.OUTLINED)
        require(fits, "it cannot stand here at this stage")
        for name, kind in definition.attributes.items():
            if name in op.attrs:
                require(kind.holds(op.attrs[name]), f"its {name} must be {kind.description}")
            else:
                require(not kind.is_required, f"it needs the attribute {name}")
        for x in op.outputs:
            self._type(x, op, place)
        return definition

    def _type(self, x: Value, owner: Op, place: Place) -> None:
        type, (lanes, lane) = x.type, split_vector(x.type.dtype)
        is_register = lane in _REGISTERS and lanes in (1, 2, 4)
        is_register |= type.container == "scalar" and matrix_of(type.dtype) is not None
        # Push constants are picked by constant indices, and fetched by a prologue's own types.
        is_lowered = place != Place.HOST and type.dtype != "index"
        if type.container == "scalar":
            is_lowered &= self.level >= Level.REGISTERS
        else:
            is_lowered &= self.level >= Level.STORED and _is_bound(x, owner)
            is_register |= type.dtype == "atomic<i32>"
        fits = is_register or (not is_lowered and type.dtype in ELEMENTS and not is_unsigned(lane))
        require(
            fits and type.container in ("scalar", "tensor"), f"{type} cannot stand at this stage"
        )
        if type.container == "scalar" and place == Place.HOST:
            require(owner.name == "core.function", "outside a body, a number is a tensor of rank 0")

    def _operands(self, op: Op) -> None:
        for x in op.inputs:
            require(x in self.visible, "an operand is not defined at this point")
        bound = op.attrs.get("bound", ())
        require(len(bound) <= len(op.inputs), "an index has no operand for its data")
        for x in op.inputs[len(own_operands(op)) :]:
            require(x.type.container == "scalar", f"an index cannot be computed from {x.type}")
            has_dtype(x, "i32", "an index's data")
        self._indices(op.attrs.get("indices", ()), bound)
        if op.name in (*KERNELS, "core.reduce", "core.attend"):
            require(all(var.extent is not None for var in op.vars), "a variable has no extent")
            # It is the host that counts a launch's workgroups.
            sizes = [x for var in op.vars for x in variables(var.extent or 0) if x.is_size]
            self._indices(
                (var.extent or 0 for var in op.vars), sizes * (op.name == "kernel.launch")
            )
        self._indices(value for value in op.attrs.values() if isinstance(value, Expr))

    def _indices(self, indices: Iterable[Index], bound: Iterable[Var] = ()) -> None:
        for index in indices:
            for var in variables(index):
                require(var in self.visible or var in bound, f"{var} has no value here")

    def _regions(self, op: Op, place: Place) -> None:
        wanted = DEFINITIONS[op.name].regions
        is_whole = all(len(region.blocks) == 1 for region in op.regions)
        require(len(op.regions) == wanted and is_whole, f"it needs {wanted} region(s) of one block")
        outer = self.visible
        if op.name == "kernel.function":
            self.visible = {x: None for x in outer if _is_global(x)}
        elif place == Place.MODULE:
            sizes = op.attrs["signature"].sizes if op.name == "core.function" else ()
            self.visible, self.functions = dict.fromkeys(sizes), {}
        for block in op.blocks:
            self._block(op, block, _INSIDE.get(op.name, place))
        self.visible = outer

    def _block(self, owner: Op, block: Block, place: Place) -> None:
        size, ops = len(self.visible), ops_of(block)
        own_vars = owner.attrs.get("vars", ()) if block is owner.body else ()
        self.visible |= dict.fromkeys([*arguments(block), *own_vars])
        for x in arguments(block):
            self._type(x, owner, place)
        is_commands = self.level == Level.BUFFERS and place == Place.HOST
        has_end = bool(ops) and ops[-1].name == "core.yield"
        needs_end = not is_commands or owner.name == "core.function"
        require(has_end or not needs_end, "its region must end with core.yield")
        require(all(op.name != "core.yield" for op in ops[:-1]), "core.yield must end its region")
        for op in ops:
            self.op(op, place)
        while len(self.visible) > size:
            self.visible.popitem()

    def _references(self, op: Op, place: Place) -> None:
        """What must hold between an op and those that it names or holds."""
        if place == Place.MODULE:
            require(self.symbols[op.sym_name] is op, f"@{op.sym_name} is defined twice")
        if op.name == "core.function" and self.level == Level.BUFFERS:
            require("result_types" in op.attrs, "it yields buffers, so it needs result_types")
        elif op.name == "core.dispatch":
            for name in filter(None, (op.kernel, op.attrs.get("variant"))):
                self._dispatch(op, name)
        elif op.name == "core.load":
            source, found = op.inputs[0].type, len(op.indices)
            wanted = source.rank if self.level < Level.FLAT else 1
            require(found == wanted, f"here {source} is read with {wanted} indices, not {found}")
        elif op.name == "core.generic" and self.level < Level.REGROUPED:
            shape = tuple(extents(op.vars))
            require(
                all(x.type.shape == shape for x in op.outputs),
                "its domain must be its results' shape",
            )
        elif op.name == "kernel.function":
            require(op.sym_name not in self.functions, f"@{op.sym_name} is defined twice")
            self.functions[op.sym_name] = op
        elif op.name == "kernel.call":
            callee = self.functions.get(op.callee)
            if callee is None:
                raise Invalid(f"no function @{op.callee} stands before it")
            require(len(op.indices) == len(callee.vars), f"it needs {len(callee.vars)} indices")
            same_types(own_operands(op), arguments(callee.body), "it passes")
            same_types(op.outputs, yielded(callee.body), "it gives")
        elif op.name in ("core.reduce", "core.attend"):
            inner = (effect_of(x) for block in op.blocks for x in walk(block))
            require(Effect.WRITES not in inner, "its steps run in any order, so they cannot write")
        elif op.name == "kernel.launch" and self.level >= Level.SCHEDULED:
            require("kind" in op.attrs.get("schedule", ()), "it needs a schedule with a kind")

    def _dispatch(self, op: Op, name: str) -> None:
        kernel = self.symbols.get(name)
        if kernel is None or kernel.name != "core.kernel":
            raise Invalid(f"there is no kernel @{name}")
        nest = launch_of(kernel)
        require(op.updated == len(nest.inputs), f"@{name} updates {len(nest.inputs)} tensors")
        taken, given = len(kernel.body.args), len(nest.outputs)
        if self.level == Level.BUFFERS:
            require(len(op.attrs.get("written", ())) == given, f"it must write {given} tensors")
            taken, given = taken + given - op.updated, 0
        require(("variant" in op.attrs) == ("size" in op.attrs), "a variant goes with a size")
        counts(op, taken, given)
        self._indices([*extents(nest.vars), *(x for x in op.words if isinstance(x, Expr))])


def _is_global(x: Value | Var) -> bool:
    """Whether every function of a shader sees it."""
    if isinstance(x, Var) or x.type.container != "tensor":
        return False
    op = producer(x)
    return op is None or op.attrs.get("space") == "workgroup"


def _is_bound(x: Value, owner: Op) -> bool:
    """Whether a shader declares it as an array."""
    if owner.name == "core.kernel":
        return any(user.name == "core.load" for user in users(x))
    return owner.name == "kernel.alloc" or (owner.name == "kernel.launch" and x.owner is owner.body)


def _verify_command(op: Op) -> None:
    """With buffers assigned, loops and branches carry nothing."""
    counts(op, int(op.name == "core.if"), 0)
    if op.name == "core.while":
        has_end = op.body.last_op is not None and op.body.last_op.name == "core.yield"
        require(has_end and len(yielded(op.body)) == 1, "its test must yield one buffer")
