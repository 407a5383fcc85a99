"""The gpu dialect."""

from __future__ import annotations

from compiler_bridge.ir.ops import Value, rename
from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.reader.dialects import func, memref
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    INDEX,
    arrow_types,
    family,
    functional,
    result_only,
    set_segments,
    terminated,
    terminator,
)
from compiler_bridge.reader.values import Argument

_TOKEN = Type("opaque", "!gpu.async.token")


def _dependencies(p: Parser) -> tuple[list[Value], list[Type]]:
    """`async [%token]`: the tokens that an op waits for, and the type of any that it gives."""
    given = [_TOKEN] if p.accept("async") else []
    return p.listed("[", p.operand) if p.token == "[" else [], given


def _identifier(p: Parser, op: Draft) -> None:
    """`x upper_bound 64`, without the axis for a subgroup's numbers."""
    if "subgroup" not in op.name and op.name != "gpu.lane_id":
        op.attrs["dimension"] = p.keyword("x", "y", "z")
    if p.accept("upper_bound"):
        op.attrs["upper_bound"] = p.integer()
    p.attr_dict(op)
    op.types = [p.type() if p.accept(":") else INDEX]


def _module(p: Parser, op: Draft) -> None:
    op.attrs["sym_name"] = p.symbol()
    for opener in "<[":
        if p.token == opener:
            p.skip_brackets()
    p.keyword_attr_dict(op)
    op.blocks = [p.region()]


def _attributions(p: Parser, op: Draft) -> list[Argument]:
    """`workgroup(%a: T) private(%b: U)`"""
    shared, private = (p.arguments() if p.accept(word) else [] for word in ("workgroup", "private"))
    op.attrs["workgroup_attributions"] = len(shared)
    return shared + private


def _function(p: Parser, op: Draft) -> None:
    op.attrs["sym_name"] = p.symbol()
    named = p.arguments()
    op.attrs["function_type"] = ([type for _, type in named], arrow_types(p))
    named += _attributions(p, op)
    if p.accept("kernel"):
        op.attrs["gpu.kernel"] = True
    p.keyword_attr_dict(op)
    op.blocks = [p.region(named)]


def _check_function(p: Parser, op: Draft) -> None:
    """One that is no kernel is an ordinary function."""
    is_kernel = "gpu.kernel" in op.attrs
    # A stage prints the types as two lists.
    if isinstance(types := op.attrs.get("function_type"), list) and len(types) == 2:
        op.attrs["function_type"] = tuple(types)
    func.as_function(p, op)
    if is_kernel:
        op.name = "gpu.func"
    elif op.blocks[0] and (end := op.blocks[0].last_op) and end.name == "gpu.return":
        rename(end, "func.return")


def _launch(p: Parser, op: Draft) -> None:
    waits, op.types = _dependencies(p)
    names: dict[str, list[Argument]] = {}
    sizes: dict[str, list[Value]] = {"clusters": []}
    for word in ("clusters", "blocks", "threads")[p.token != "clusters" :]:
        p.expect(word)
        ids = p.listed("(", p.name)
        p.expect("in")
        extents, sizes[word] = p.assignments()
        if not len(ids) == len(extents) == 3:
            p.fail(f"{word} takes three ids and three sizes, for x, y and z", op.start)
        names[word] = [(name, INDEX) for name in (*ids, *extents)]
    shared = [p.operand()] if p.accept("dynamic_shared_memory_size") else []
    while p.token in ("module", "function"):
        p.take()
        p.skip_brackets()
    each = [[x] for x in (*sizes["blocks"], *sizes["threads"], *sizes["clusters"])]
    set_segments(op, waits, *each, *[[]] * (9 - len(each)), shared)
    blocks, threads = names["blocks"], names["threads"]
    named = [*blocks[:3], *threads[:3], *blocks[3:], *threads[3:], *names.get("clusters", [])]
    op.blocks = [terminated(p, p.region(named + _attributions(p, op)), "gpu.terminator")]
    p.attr_dict(op)


def _launch_function(p: Parser, op: Draft) -> None:
    def argument() -> Value:
        value = p.operand()
        p.expect(":")
        p.check_type(value, p.type())
        return value

    waits, op.types = _dependencies(p)
    if p.token == "<":
        p.skip_brackets()
    op.attrs["kernel"] = p.plain()
    sizes: dict[str, list[Value]] = {"clusters": []}
    for word in ("clusters", "blocks", "threads")[p.token != "clusters" :]:
        p.expect(word, "in")
        sizes[word] = p.listed("(", p.operand)
        if len(sizes[word]) != 3:
            p.fail(f"{word} takes three sizes, for x, y and z", op.start)
    if p.accept(":"):
        p.type()
    shared = [p.operand()] if p.accept("dynamic_shared_memory_size") else []
    given = p.listed("(", argument) if p.accept("args") else []
    each = [[x] for x in (*sizes["blocks"], *sizes["threads"], *sizes["clusters"])]
    set_segments(op, waits, *each, *[[]] * (9 - len(each)), shared, given, [])
    p.attr_dict(op)


def _printf(p: Parser, op: Draft) -> None:
    op.attrs["format"] = p.string()
    p.attr_dict(op)
    # Before LLVM 20 no comma follows the format, so a value there may begin the next op.
    if p.accept(",") or (p.at_operand() and p.position(p.start).line == p.position(op.start).line):
        op.operands = p.typed_operands()


def _reduce(p: Parser, op: Draft) -> None:
    """`add %x uniform`, and then a region or a cluster."""
    if p.at_keyword():
        op.attrs["op"] = p.keyword()
    op.operands = [p.operand()]
    if p.accept("uniform"):
        op.attrs["uniform"] = True
    if op.name == "gpu.all_reduce":
        block = p.region()
        op.blocks = [block if block.first_op else None]
    elif p.accept("cluster"):

        def entry() -> None:
            word = p.keyword("size", "stride")
            p.expect("=")
            op.attrs[f"cluster_{word}"] = p.integer()

        p.listed("(", entry)
    functional(p, op)


def _shuffle(p: Parser, op: Draft) -> None:
    op.attrs["mode"] = p.keyword("xor", "up", "down", "idx")
    result_only(p, op)
    p.check_types(op.operands, [*op.types, scalar("i32"), scalar("i32")])
    op.types.append(scalar("i1"))


def _rotate(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    for name in ("offset", "width"):
        p.expect(",")
        op.attrs[name] = p.integer()
    result_only(p, op)
    op.types.append(scalar("i1"))


def _broadcast(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    op.attrs["broadcast_type"] = p.keyword("first_active_lane", "specific_lane")
    result_only(p, op)


def _wait(p: Parser, op: Draft) -> None:
    op.operands, op.types = _dependencies(p)
    p.attr_dict(op)


def _allocate(p: Parser, op: Draft) -> None:
    waits, token = _dependencies(p)
    if p.accept("host_shared"):
        op.attrs["hostShared"] = True
    memref.allocation(p, op, waits)
    op.types += token


def _transfer(p: Parser, op: Draft) -> None:
    """`async [%token] %a, %b : T, U`"""
    waits, op.types = _dependencies(p)
    terminator(p, op)
    op.operands[:0] = waits
    p.attr_dict(op)


def _barrier(p: Parser, op: Draft) -> None:
    if p.accept("memfence"):
        p.skip_brackets()
    p.attr_dict(op)


def _set_device(p: Parser, op: Draft) -> None:
    p.attr_dict(op)
    op.operands = [p.operand()]


def _attribute(p: Parser) -> str:
    """`#gpu.address_space<workgroup>`, which stays as it is written."""
    return "#gpu.address_space" + p.skip_brackets().replace(" ", "")


SYNTAX: dict[str, Syntax] = {
    **family("gpu", "thread_id block_id global_id block_dim grid_dim", _identifier),
    **family("gpu", "cluster_id cluster_dim cluster_block_id cluster_dim_blocks", _identifier),
    **family("gpu", "lane_id subgroup_id subgroup_size num_subgroups", _identifier),
    **family("gpu", "return terminator yield host_register host_unregister", terminator),
    **family("gpu", "all_reduce subgroup_reduce", _reduce),
    **family("gpu", "dealloc memcpy memset", _transfer),
    "gpu.alloc": _allocate,
    "gpu.barrier": _barrier,
    "gpu.dynamic_shared_memory": result_only,
    "gpu.func": _function,
    "gpu.launch": _launch,
    "gpu.launch_func": _launch_function,
    "gpu.module": _module,
    "gpu.printf": _printf,
    "gpu.rotate": _rotate,
    "gpu.set_default_device": _set_device,
    "gpu.shuffle": _shuffle,
    "gpu.subgroup_broadcast": _broadcast,
    "gpu.wait": _wait,
}
NORMALIZE: dict[str, Syntax] = {"gpu.func": _check_function}
ATTRIBUTES = {"gpu.address_space": _attribute}
