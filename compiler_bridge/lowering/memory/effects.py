"""What a source op with regions may do, the functions that it calls included."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import cast

from compiler_bridge.ir.ops import Op, Value, arguments, parent, walk

_COLLECTIVES = (
    *("gpu.barrier", "gpu.all_reduce", "gpu.shuffle", "gpu.rotate"),
    *("gpu.subgroup_reduce", "gpu.subgroup_broadcast", "gpu.dynamic_shared_memory"),
)
_ATOMICS = ("memref.atomic_rmw", "memref.generic_atomic_rmw")
_PRINTS = ("vector.print", "gpu.printf")
_WRITES = ("memref.store", "affine.store", "memref.copy", *_ATOMICS)
_CALLS = {
    "func.call": "callee",
    "gpu.launch_func": "kernel",
    "stablehlo.composite": "decomposition",
}
_GLOBAL_ACCESSES = ("util.global.", "ml_program.global_")
PARALLEL = ("scf.parallel", "scf.forall", "affine.parallel")


@dataclass
class Effects:
    memrefs: dict[Value, None] = field(default_factory=dict)
    """Those that it uses and that are defined outside it."""
    globals: dict[str, None] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    uses_memory: bool = False
    makes_tensors: bool = False
    prints: bool = False
    atomics: set[str] = field(default_factory=set)
    """The element types that it updates atomically."""

    @property
    def cooperates(self) -> bool:
        """Whether the threads of a workgroup wait for each other."""
        return not self.names.isdisjoint(_COLLECTIVES)

    @property
    def writes(self) -> bool:
        return self.prints or not self.names.isdisjoint(_WRITES)

    @property
    def has_launch(self) -> bool:
        return not self.names.isdisjoint(("gpu.launch", "gpu.launch_func"))

    @property
    def launches(self) -> bool:
        """Whether some part of it must be a kernel of its own."""
        return self.has_launch or (bool(self.atomics) and not self.names.isdisjoint(PARALLEL))


def prints(op: Op, symbols: Mapping[str, Op]) -> bool:
    if op.name == "func.call":
        callee = symbols.get(op.callee)
        return callee is not None and not callee.blocks and "print" in op.callee
    if op.name == "stablehlo.custom_call":
        return "callback" in str(op.attrs.get("call_target_name"))
    return op.name in _PRINTS


def effects_of(root: Op, symbols: Mapping[str, Op]) -> Effects:
    found, pending, seen = Effects(), [root], {root}
    while pending:
        owner = pending.pop()
        for op in (owner, *(inner for block in owner.blocks for inner in walk(block))):
            found.names.add(op.name)
            _note_values(found, op, root if owner is root else None)
            if op.name in _ATOMICS:
                found.atomics.update(x.type.dtype for x in op.outputs)
            elif op.name == "memref.get_global":
                found.globals[str(op.attrs.get("name"))] = None
            elif op.name.startswith(_GLOBAL_ACCESSES):
                if "is_mutable" in symbols.get(str(op.attrs.get("global")), root).attrs:
                    found.globals[op.attrs["global"]], found.uses_memory = None, True
            elif prints(op, symbols):
                found.prints = True
            elif (callee := called(op, symbols)) and callee.blocks and callee not in seen:
                seen.add(callee)
                pending.append(callee)
    found.uses_memory |= found.has_launch
    return found


def _note_values(found: Effects, op: Op, root: Op | None) -> None:
    made = op.outputs
    if op.regions:
        made = [*made, *(x for block in op.blocks for x in arguments(block))]
    for x in made:
        found.uses_memory |= x.type.container == "memref"
        found.makes_tensors |= x.type.container in ("tensor", "unranked")
    for x in op.inputs:
        if x.type.container == "memref":
            found.uses_memory = True
            if root is not None and not root.is_ancestor(x.owner):
                found.memrefs[x] = None


def called(op: Op, symbols: Mapping[str, Op]) -> Op | None:
    attribute = _CALLS.get(op.name)
    return symbols.get(str(op.attrs.get(attribute))) if attribute else None


def may_write(memref: Value, symbols: Mapping[str, Op]) -> bool:
    """Whether anything stores to a memref, or to one that may be a view of it."""
    pending, seen = [memref], {memref}
    while pending:
        for use in pending.pop().uses:
            op = cast("Op", use.operation)
            if use.index in _written_operands(op):
                return True
            new = [x for x in _views(op, use.index, symbols) if x.type.container == "memref"]
            pending += [x for x in new if x not in seen]
            seen.update(new)
    return False


def _written_operands(op: Op) -> Container[int]:
    memrefs = [k for k, x in enumerate(op.inputs) if x.type.container == "memref"]
    if op.name.startswith("linalg."):
        return range(len(op.inputs) - output_count(op), len(op.inputs))
    if op.name in ("memref.copy", "bufferization.materialize_in_destination"):
        return [1]
    if op.name.endswith("dma_start"):
        return memrefs[1:2]
    is_store = op.name.endswith(("store", "transfer_write", "scatter", "atomic_rmw"))
    return memrefs[:1] if is_store or op.name in ("gpu.memcpy", "gpu.memset") else ()


def output_count(linalg: Op) -> int:
    """How many of a linalg op's operands, which are its last, it writes."""
    segments = linalg.attrs.get("operandSegmentSizes")
    if linalg.name == "linalg.reduce":
        return len(linalg.inputs) // 2
    return int(segments[1]) if isinstance(segments, list) and len(segments) == 2 else 1


def _views(op: Op, position: int, symbols: Mapping[str, Op]) -> list[Value]:
    """The values that an operand may become."""
    if (callee := called(op, symbols)) and callee.blocks:
        inputs = callee.attrs["function_type"][0]
        return list(arguments(callee.body)[position - len(op.inputs) + len(inputs) :][:1])
    if op.name in ("bufferization.clone", "memref.realloc"):
        return []
    owner = op if op.next_op or op.outputs else parent(op) or op
    if owner.name in ("func.func", "gpu.func"):
        every = (inner for symbol in symbols.values() for x in symbol.blocks for inner in walk(x))
        return [x for call in every if called(call, symbols) is owner for x in call.outputs]
    return [*owner.outputs, *(x for block in owner.blocks for x in arguments(block))]


def written_arguments(function: Op, symbols: Mapping[str, Op]) -> list[Value]:
    memrefs = (x for x in arguments(function.body) if x.type.container == "memref")
    return [x for x in memrefs if may_write(x, symbols)]
