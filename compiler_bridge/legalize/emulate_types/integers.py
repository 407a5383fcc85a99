"""i1, i8 and i16 arithmetic, in an i32.

Only the low bits of the word count, so sums and products wrap at no cost. An op that reads the
other bits extends its operands first.
"""

from __future__ import annotations

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import bit_width
from compiler_bridge.legalize.emulate_types.site import Site

_WRAPPING = ("arith.addi", "arith.subi", "arith.muli", "arith.andi", "arith.ori", "arith.xori")


def is_signed(site: Site) -> bool:
    """Whether an op reads its integer operands as signed."""
    if site.name == "arith.cmpi":
        return bool(site.op.predicate[0] == "s")
    return site.name.endswith(("si", "sitofp", "ipowi", "index_cast"))


def extend(b: Builder, x: Value, dtype: str, signed: bool) -> Value:
    """The i32 that equals an integer of at most 32 bits."""
    if dtype == "i32":
        return x
    if dtype == "i1":
        bit = b.convert(x, "i32")
        return b.sub(b.like(bit, 0), bit) if signed else bit
    if not signed:
        return b.op("arith.andi", x, b.like(x, 2 ** bit_width(dtype) - 1))
    spare = b.like(x, 32 - bit_width(dtype))
    return b.op("arith.shrsi", b.op("arith.shli", x, spare), spare)


def truncate(b: Builder, word: Value, dtype: str) -> Value:
    if dtype == "i1":
        return b.convert(b.op("arith.andi", word, b.like(word, 1)), "i1")
    return word


def emulate(site: Site) -> Value:
    b, width = site.b, bit_width(site.source)
    words = site.operands
    if site.name not in _WRAPPING or width == 1:
        words = [extend(b, x, site.source, is_signed(site)) for x in words]
    if site.name == "math.cttz":
        words = [b.op("arith.ori", words[0], b.like(words[0], 1 << width))]
    result = site.again(words)
    if site.name == "math.ctlz":
        result = b.sub(result, b.like(result, 32 - width))
    return result if site.name == "arith.cmpi" else truncate(b, result, site.dtype)
