"""MLIR text of any size, to load a server with."""

import struct

NEGATE = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.negf %x : tensor<2xf32>
  return %y : tensor<2xf32>
}
"""


def variant(number: int) -> str:
    """The same program under another cache key."""
    return f"{NEGATE}// {number}\n"


def chain(length: int) -> str:
    """`length` ops, each of which uses the one before."""
    steps = "".join(f"  %v{k + 1} = math.sin %v{k} : tensor<2xf32>\n" for k in range(length))
    return (
        "func.func @main(%v0: tensor<2xf32>) -> tensor<2xf32> {\n"
        f"{steps}  return %v{length} : tensor<2xf32>\n}}\n"
    )


def nested(depth: int) -> str:
    """`depth` conditionals, one inside another."""
    opening = "".join(f"%r{k} = scf.if %c -> f32 {{\n" for k in range(depth))
    closing = "".join(
        f"scf.yield %r{k + 1} : f32\n}} else {{\nscf.yield %x : f32\n}}\n"
        for k in reversed(range(depth))
    )
    return (
        "func.func @main(%c: i1, %x: f32) -> f32 {\n"
        f"{opening}%r{depth} = arith.negf %x : f32\n{closing}return %r0 : f32\n}}\n"
    )


def doubling(levels: int) -> str:
    """Functions that each call the next twice: 2**levels ops once inlined."""
    header = "func.func private @f{}(%x: f32) -> f32 {{\n"
    callers = "".join(
        f"{header.format(k)}%a = call @f{k + 1}(%x) : (f32) -> f32\n"
        f"%b = call @f{k + 1}(%a) : (f32) -> f32\nreturn %b : f32\n}}\n"
        for k in range(levels)
    )
    leaf = f"{header.format(levels)}%y = math.sin %x : f32\nreturn %y : f32\n}}\n"
    return (callers + leaf).replace("private @f0", "@main")


def splat(shape: str) -> str:
    tensor = f"tensor<{shape}xf32>"
    return (
        f"func.func @main() -> {tensor} {{\n"
        f"  %c = arith.constant dense<1.0> : {tensor}\n  return %c : {tensor}\n}}\n"
    )


def weighted(count: int, weights: bytes | None = None) -> str:
    """Adds the resource `w` to its argument. Without `weights`, its bytes are not sent."""
    tensor = f"tensor<{count}xf32>"
    source = (
        f"func.func @main(%x: {tensor}) -> {tensor} {{\n"
        f"  %w = arith.constant dense_resource<w> : {tensor}\n"
        f"  %y = arith.addf %x, %w : {tensor}\n  return %y : {tensor}\n}}\n"
    )
    if weights is None:
        return source
    blob = f'w: "0x04000000{weights.hex()}"'
    return source + "{-#\n  dialect_resources: {\n    builtin: {\n" + blob + "\n    }\n  }\n#-}\n"


def ramp(count: int, start: int = 0) -> bytes:
    """The bytes of `count` different f32 values."""
    return struct.pack(f"<{count}f", *range(start, start + count))
