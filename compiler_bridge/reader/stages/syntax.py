"""The forms that `ir/core_syntax.py` prints. They take types on trust: the verifier checks them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from xdsl.ir import Block

from compiler_bridge.ir.core import Port, Signature, indexed
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.elements import FLOAT_PAIR, WORD_PAIR
from compiler_bridge.ir.index import Index, Var
from compiler_bridge.ir.ops import Value, new_block
from compiler_bridge.ir.simplify import index_of
from compiler_bridge.ir.types import is_complex, part_dtype, scalar
from compiler_bridge.reader.parser import Draft
from compiler_bridge.reader.stages.parser import StageParser
from compiler_bridge.reader.syntax import arrow_types
from compiler_bridge.reader.values import Argument

Syntax: TypeAlias = Callable[[StageParser, Draft], None]

ELIDED = (
    "this stage left out a large constant, so it cannot be compiled: go back to the source, or "
    "give the constant a name, as dense_resource<name>, and its bytes when the program is loaded"
)


def _region(p: StageParser, named: Sequence[Argument] = ()) -> Block:
    with p.var_scope():
        return p.region(named)


def _result(p: StageParser, op: Draft) -> None:
    if p.accept(":"):
        op.types = [p.type()]


def _variable(p: StageParser, extent: Callable[[], Index]) -> Var:
    """`i0 < 128`"""
    start, name = p.start, p.keyword()
    p.expect("<")
    return p.define_var(name, start, Var.below(name, extent()))


def _domain(p: StageParser) -> tuple[Var, ...]:
    return tuple(p.listed("(", lambda: _variable(p, p.index)))


def _set_indices(op: Draft, operands: Sequence[Value], indices: Sequence[Index]) -> None:
    inputs, attrs = indexed(operands, indices)
    op.operands = list(inputs)
    op.attrs |= attrs


def _function(p: StageParser, op: Draft) -> None:
    op.attrs["sym_name"] = p.symbol()
    named = p.arguments()
    names = [name for (name, _), _ in named]

    def source() -> tuple[Var, tuple[int, int | None]]:
        var = p.var()
        p.expect("=")
        name, start = p.name()
        if name not in names:
            p.fail("a size comes from one of the function's arguments", start)
        axis = p.integers() if p.token == "[" else []
        return var, (names.index(name), axis[0] if axis else None)

    sizes = dict(p.listed("(", source)) if p.accept("sizes") else {}
    op.blocks = [_region(p, named)]
    p.keyword_attr_dict(op)
    if op.name == "core.function":
        try:
            ports = [
                [Port(**entry) for entry in op.attrs.pop(key)] for key in ("inputs", "outputs")
            ]
        except (KeyError, TypeError):
            p.fail("a function needs inputs and outputs, each with a name and a dtype", op.start)
        op.attrs["signature"] = Signature(ports[0], ports[1], sizes)


def _count(p: StageParser, op: Draft) -> Index:
    op.operands.append(count := p.operand())
    known = index_of(count)
    return p.data_index(count) if known is None else known


def _loop(p: StageParser, op: Draft) -> None:
    with p.var_scope():
        if op.name == "core.repeat":
            p.expect("(")
            op.attrs["count"] = p.size()
            p.expect(")")
        elif op.name == "core.for":
            op.attrs["vars"] = tuple(p.listed("(", lambda: _variable(p, lambda: _count(p, op))))
        else:
            op.attrs["vars"] = _domain(p)
        names, starts = p.assignments() if p.accept("iter_args") or p.accept("into") else ([], [])
        op.operands += starts
        op.types = arrow_types(p)
        p.keyword_attr_dict(op)
        op.blocks = [p.region([(name, x.type) for name, x in zip(names, starts, strict=True)])]
    if op.name == "core.reduce":
        op.attrs["ordered"] = p.accept("ordered")
        p.expect("combiner")
        op.blocks.append(_region(p))


def _launch(p: StageParser, op: Draft) -> None:
    with p.var_scope():
        op.attrs["vars"] = _domain(p)
        op.operands = p.listed("(", p.operand) if p.accept("into") else []
        op.types = arrow_types(p)
        p.keyword_attr_dict(op)
        op.blocks = [p.region()]


def _two_regions(word: str) -> Syntax:
    def syntax(p: StageParser, op: Draft) -> None:
        op.operands = p.operands()
        op.types = arrow_types(p)
        p.keyword_attr_dict(op)
        op.blocks = [_region(p)]
        if word == "else" and p.token != word:
            op.blocks.append(empty := new_block())
            p.add(empty, "core.yield")
        else:
            p.expect(word)
            op.blocks.append(_region(p))

    return syntax


def _access(p: StageParser, op: Draft) -> None:
    if op.name == "kernel.atomic":
        op.attrs["kind"] = p.keyword()
    memory, indices = p.operand(), p.indices()
    _set_indices(op, [memory, *(p.operands() if p.accept(",") else ())], indices)
    _result(p, op)
    if op.name == "kernel.update":
        op.blocks = [_region(p)]


def _index(p: StageParser, op: Draft) -> None:
    _set_indices(op, (), [p.index()])
    _result(p, op)


def _word(p: StageParser) -> Index | list[int]:
    if p.token == "argument" and p.peek() == "(":
        p.take()
        return p.listed("(", p.integer)
    return p.size()


def _dispatch(p: StageParser, op: Draft) -> None:
    op.attrs = {"kernel": p.symbol(), "updated": 0, "lines": [p.position(op.start).line]}
    op.operands = p.listed("(", p.operand)
    op.attrs["words"] = p.listed("(", lambda: _word(p)) if p.accept("push_constants") else []
    op.types = arrow_types(p)
    p.keyword_attr_dict(op)


def _bytes(p: StageParser, op: Draft) -> None:
    op.attrs["bytes"] = p.size()
    p.expect("bytes")
    if p.accept("from"):
        source = p.operand()
        p.expect("to")
        op.operands = [source, p.operand()]
    _result(p, op)
    p.keyword_attr_dict(op)


def _tensor_constant(p: StageParser, op: Draft) -> None:
    if p.source.startswith("dense_resource<__elided__>", p.start):
        p.fail(ELIDED)
    start, value = p.start, p.attribute()
    if not isinstance(value, Dense):
        p.fail("expected dense<...>", start)
    op.attrs["value"], op.types = value, [p.constant_type]
    p.keyword_attr_dict(op)


def _scalar_constant(p: StageParser, op: Draft) -> None:
    """`true`, `0.5 : f32`, or `[1.0, 0.5] : complex<f32>`. A pair of words is one integer."""
    start = p.start
    if p.token in ("true", "false"):
        op.attrs["value"], op.types = int(p.take() == "true"), [scalar("i1")]
        return

    def text() -> str:
        return p.take() + p.take() if p.token == "-" else p.take()

    texts = p.listed("[", text) if p.token == "[" else [text()]
    p.expect(":")
    op.types = [type := p.type()]
    dtype = {WORD_PAIR: "i64", FLOAT_PAIR: "complex<f32>"}.get(type.dtype, type.dtype)
    if len(texts) != 1 + is_complex(dtype):
        p.fail(f"this is no {type}", start)
    parts = [p.typed_number(own, scalar(part_dtype(dtype)), start) for own in texts]
    op.attrs["value"] = complex(*parts) if is_complex(dtype) else parts[0]


def _with_message(p: StageParser, op: Draft) -> None:
    if op.name == "core.assert":
        op.operands = [p.operand()]
    else:
        op.attrs["size"] = p.size()
        p.expect(">", "=", "0")
    p.expect(",")
    op.attrs["message"] = p.string()


def _let(p: StageParser, op: Draft) -> None:
    start, name = p.start, p.keyword()
    p.expect("<")
    extent = p.index()
    p.expect("=")
    _set_indices(op, (), [p.index()])
    op.attrs["vars"] = (p.define_var(name, start, Var.below(name, extent)),)
    op.attrs["guarded"] = p.accept("guarded")


def _thread_function(p: StageParser, op: Draft) -> None:
    with p.var_scope():
        op.attrs = {"sym_name": p.symbol(), "vars": _domain(p)}
        op.blocks = [p.region()]


def _call(p: StageParser, op: Draft) -> None:
    op.attrs["callee"] = p.symbol()
    if op.name == "kernel.call":
        indices = p.indices()
        _set_indices(op, p.listed("(", p.operand), indices)
        op.types = arrow_types(p)
    else:
        op.operands = p.listed("(", p.operand)
        _result(p, op)


def _with_word(attribute: str) -> Syntax:
    def syntax(p: StageParser, op: Draft) -> None:
        op.attrs[attribute] = p.keyword()
        op.operands = p.operands() if op.name == "kernel.subgroup" else []
        _result(p, op)

    return syntax


def _size(p: StageParser, op: Draft) -> None:
    op.attrs["var"] = p.var()
    p.expect("=")
    op.operands = [p.operand()]


def _operands(p: StageParser, op: Draft) -> None:
    op.operands = p.operands()
    op.types = arrow_types(p)


def _extract(p: StageParser, op: Draft) -> None:
    """`%v[0] : f32 from vector<4xf32>`, or `%t[%i] : tensor<1xvector<4xi32>>`."""
    op.operands = [source := p.operand()]
    if op.name == "vector.extract":
        op.attrs["static_position"] = p.integers()
        _result(p, op)
        p.expect("from")
    else:
        op.operands += p.listed("[", p.operand)
        op.types = [scalar(source.type.dtype)]
        p.expect(":")
    p.check_type(source, p.type())


def _vector(p: StageParser, op: Draft) -> None:
    op.operands = p.operands()
    _result(p, op)
    if p.accept("to"):
        op.types = [p.type()]


def _comment(p: StageParser, op: Draft) -> None:
    op.attrs["message"] = p.string()


def _setup(p: StageParser, op: Draft) -> None:
    op.blocks = [_region(p)]


SYNTAX: dict[str, Syntax] = {
    **dict.fromkeys(["core.function", "core.kernel"], _function),
    **dict.fromkeys(["core.generic", "core.scatter", "core.check"], _loop),
    **dict.fromkeys(["core.reduce", "core.attend", "core.for", "core.repeat"], _loop),
    **dict.fromkeys(["core.assert", "core.require"], _with_message),
    **dict.fromkeys(["core.load", "kernel.load", "kernel.store"], _access),
    **dict.fromkeys(["kernel.atomic", "kernel.update", "kernel.uniform_load"], _access),
    **dict.fromkeys(["kernel.alloc", "kernel.barrier"], _with_word("space")),
    **dict.fromkeys(["kernel.subgroup", "kernel.builtin"], _with_word("kind")),
    **dict.fromkeys(["core.buffer", "core.copy"], _bytes),
    **dict.fromkeys(["core.reshape", "core.yield"], _operands),
    **dict.fromkeys(["kernel.call", "wgsl.call"], _call),
    **dict.fromkeys(["tensor.extract", "vector.extract"], _extract),
    **dict.fromkeys(["vector.broadcast", "vector.from_elements"], _vector),
    "arith.constant": _scalar_constant,
    "core.constant": _tensor_constant,
    "core.dispatch": _dispatch,
    "core.if": _two_regions("else"),
    "core.index": _index,
    "core.setup": _setup,
    "core.size": _size,
    "core.while": _two_regions("do"),
    "kernel.comment": _comment,
    "kernel.function": _thread_function,
    "kernel.launch": _launch,
    "kernel.let": _let,
}
"""An op that is not here has the syntax that it has in a source."""
