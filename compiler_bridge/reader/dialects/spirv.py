"""The part of SPIR-V in which MLIR's own WebGPU passes are tested."""

from __future__ import annotations

from compiler_bridge.reader.dialects import arith, func
from compiler_bridge.reader.dialects.builtin import module_body
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family, result_only, terminator, truth_like, typed


def _module(p: Parser, op: Draft) -> None:
    if p.token[:1] == "@":
        op.attrs["sym_name"] = p.symbol()
    op.attrs["addressing_model"], op.attrs["memory_model"] = p.keyword(), p.keyword()
    if p.accept("requires"):
        op.attrs["vce_triple"] = p.attribute()
    module_body(p, op)


def _two_words(p: Parser, op: Draft) -> None:
    result_only(p, op)
    if len(op.types[0].members) != 2:
        p.fail(f"{op.name} gives a struct of two, such as !spirv.struct<(i32, i32)>", op.start)
    p.check_types(op.operands, op.types[0].members)


SYNTAX: dict[str, Syntax] = {
    **family("spirv", "IsNan IsInf", typed(truth_like, 1)),
    **family("spirv", "UMulExtended SMulExtended IAddCarry", _two_words),
    **family("spirv", "Return ReturnValue", terminator),
    "spirv.Constant": arith.constant,
    "spirv.func": func.function,
    "spirv.module": _module,
}
NORMALIZE: dict[str, Syntax] = {
    **family("spirv", "Return ReturnValue", func.renamed("func.return")),
    "spirv.Constant": arith.check_constant,
    "spirv.func": func.as_function,
}
