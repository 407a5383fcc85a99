"""The `index` dialect: `arith` on 64-bit integers under other names."""

from functools import partial

from compiler_bridge.lowering.context import Rule
from compiler_bridge.lowering.dialects.arith import comparison, constant, index_cast, renamed
from compiler_bridge.lowering.operands import INTEGER

_BINARY = {
    **{name: f"{name}i" for name in ("add", "sub", "mul", "and", "or", "xor", "shl")},
    **{
        f"{name}{sign}": f"{name}{sign}i"
        for name in ("div", "ceildiv", "rem", "max", "min", "shr")
        for sign in "su"
    },
    "floordivs": "floordivsi",
}

RULES: dict[str, Rule] = {
    **{f"index.{name}": renamed(f"arith.{twin}", INTEGER) for name, twin in _BINARY.items()},
    "index.constant": constant,
    "index.bool.constant": constant,
    "index.sizeof": lambda b, op: b.constant(64, "i64"),
    "index.cmp": comparison("arith.cmpi", INTEGER, "pred"),
    "index.casts": index_cast,
    "index.castu": partial(index_cast, unsigned=True),
}
