"""The named linalg ops that reduce: contractions, convolutions and poolings.

Each is a *formula* in the manner of einsum, with a word for each of its two inputs and its output,
and a letter for each loop. `D`, `H` and `W` are an output's spatial axes and `d`, `h` and `w` the
window's. In the first input a capital stands for both: `H * stride + h * dilation`.
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.arith import combiner
from compiler_bridge.lowering.dialects.linalg.elementwise import cast, casts_unsigned
from compiler_bridge.lowering.dialects.linalg.generic import accesses_of
from compiler_bridge.lowering.dialects.linalg.loops import (
    Access,
    Operand,
    Term,
    loop_extents,
    run_loops,
)
from compiler_bridge.lowering.operands import expect_count, integers

_PRODUCTS = {
    "dot": "k,k,",
    "matvec": "mk,k,m",
    "vecmat": "k,kn,n",
    "matmul": "mk,kn,mn",
    "matmul_unsigned": "mk,kn,mn",
    "matmul_transpose_a": "km,kn,mn",
    "matmul_transpose_b": "mk,nk,mn",
    "mmt4d": "mkil,nkjl,mnij",
    "batch_matvec": "bmk,bk,bm",
    "batch_vecmat": "bk,bkn,bn",
    "batch_matmul": "bmk,bkn,bmn",
    "batch_matmul_transpose_a": "bkm,bkn,bmn",
    "batch_matmul_transpose_b": "bmk,bnk,bmn",
    "batch_reduce_matmul": "bmk,bkn,mn",
    "batch_mmt4d": "bmkil,bnkjl,bmnij",
    "conv_1d": "W,w,W",
    "conv_2d": "HW,hw,HW",
    "conv_3d": "DHW,dhw,DHW",
    "conv_1d_nwc_wcf": "nWc,wcf,nWf",
    "conv_1d_ncw_fcw": "ncW,fcw,nfW",
    "conv_2d_nhwc_hwcf": "nHWc,hwcf,nHWf",
    "conv_2d_nhwc_fhwc": "nHWc,fhwc,nHWf",
    "conv_2d_nchw_fchw": "ncHW,fchw,nfHW",
    "conv_2d_ngchw_fgchw": "ngcHW,fgchw,ngfHW",
    "conv_2d_ngchw_gfchw": "ngcHW,gfchw,ngfHW",
    "conv_2d_nhwgc_gfhwc": "nHWgc,gfhwc,nHWgf",
    "conv_3d_ndhwc_dhwcf": "nDHWc,dhwcf,nDHWf",
    "conv_3d_ncdhw_fcdhw": "ncDHW,fcdhw,nfDHW",
    "depthwise_conv_1d_nwc_wc": "nWc,wc,nWc",
    "depthwise_conv_1d_ncw_cw": "ncW,cw,ncW",
    "depthwise_conv_1d_nwc_wcm": "nWc,wcm,nWcm",
    "depthwise_conv_2d_nhwc_hwc": "nHWc,hwc,nHWc",
    "depthwise_conv_2d_nchw_chw": "ncHW,chw,ncHW",
    "depthwise_conv_2d_nhwc_hwcm": "nHWc,hwcm,nHWcm",
    "depthwise_conv_3d_ndhwc_dhwc": "nDHWc,dhwc,nDHWc",
    "depthwise_conv_3d_ncdhw_cdhw": "ncDHW,cdhw,ncDHW",
    "depthwise_conv_3d_ndhwc_dhwcm": "nDHWc,dhwcm,nDHWcm",
}
# Each of these has a twin that first takes a zero point from each input.
_QUANTIZED = {
    "quantized_matmul": "matmul",
    "quantized_batch_matmul": "batch_matmul",
    **{f"conv_2d_{x}_q": f"conv_2d_{x}" for x in ("nhwc_hwcf", "nhwc_fhwc", "nchw_fchw")},
    **{f"conv_2d_{x}_q": f"conv_2d_{x}" for x in ("ngchw_gfchw", "nhwgc_gfhwc")},
    "conv_3d_ndhwc_dhwcf_q": "conv_3d_ndhwc_dhwcf",
    "depthwise_conv_2d_nhwc_hwc_q": "depthwise_conv_2d_nhwc_hwc",
    "depthwise_conv_2d_nhwc_hwcm_q": "depthwise_conv_2d_nhwc_hwcm",
}
# For each layout, its formula and the poolings that it has.
_POOLINGS = {
    "nwc": ("nWc,w,nWc", "sum max min max_unsigned min_unsigned"),
    "ncw": ("ncW,w,ncW", "sum max"),
    "nhwc": ("nHWc,hw,nHWc", "sum max min max_unsigned min_unsigned"),
    "nchw": ("ncHW,hw,ncHW", "sum max"),
    "ndhwc": ("nDHWc,dhw,nDHWc", "sum max min"),
}


def _steps(op: Op, name: str, count: int) -> list[int]:
    steps = integers(op.attrs.get(name, [1] * count))
    expect_count(count, steps, name)
    if min(steps, default=1) < 1:
        raise Refusal(f"the {name} {steps} must be positive")
    return steps


def _accesses(op: Op, formula: str) -> tuple[list[Access], int]:
    """The accesses of the two inputs and the output, and the number of loops."""
    if maps := op.attrs.get("indexing_maps"):
        expect_count(3, maps, "indexing maps")
        return accesses_of(maps, maps[0].num_dims), maps[0].num_dims
    if not formula:
        raise Refusal("the attribute indexing_maps is missing")
    first, second, output = formula.split(",")
    loops = list(dict.fromkeys(output + second + first))
    spatial = [letter for letter in first if letter.isupper()]
    strides, dilations = (_steps(op, name, len(spatial)) for name in ("strides", "dilations"))

    def term(letter: str) -> Term:
        if letter not in spatial:
            return loops.index(letter)
        axis, outer, inner = spatial.index(letter), loops.index(letter), loops.index(letter.lower())
        return lambda i: i[outer] * strides[axis] + i[inner] * dilations[axis]

    plain: list[Access] = [[loops.index(letter) for letter in word] for word in (second, output)]
    return [[term(letter) for letter in first], *plain], len(loops)


def _product(formula: str, has_zero_points: bool = False) -> Rule:
    def rule(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
        expect_count(4 if has_zero_points else 2, operands[:-1], "inputs")
        (first, second, last), loops = _accesses(op, formula)
        accesses = [first, second, *[()] * (len(operands) - 3), last]
        *inputs, output = (Operand(*pair) for pair in zip(operands, accesses, strict=True))
        dtype = output.value.type.dtype
        add, multiply = combiner(b, "add", dtype), combiner(b, "mul", dtype)

        def body(_: Sequence[Index], ins: Sequence[Value], outs: Sequence[Value]) -> list[Value]:
            x, y, *zeros = (cast(b, v, dtype, casts_unsigned(op, k)) for k, v in enumerate(ins))
            if zeros:
                x, y = b.sub(x, zeros[0]), b.sub(y, zeros[1])
            return [add(outs[0], multiply(x, y))]

        return run_loops(b, loop_extents(b, loops, [*inputs, output]), inputs, [output], body)

    return rule


def _pooling(formula: str, kind: str) -> Rule:
    how = kind.replace("sum", "add").removesuffix("_unsigned")

    def rule(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
        expect_count(2, operands[:-1], "inputs")
        accesses, loops = _accesses(op, formula)
        image, window, output = (Operand(*pair) for pair in zip(operands, accesses, strict=True))
        dtype, unsigned = output.value.type.dtype, casts_unsigned(op, 0)
        combine = combiner(b, how, dtype, unsigned)

        def body(_: Sequence[Index], ins: Sequence[Value], outs: Sequence[Value]) -> list[Value]:
            return [combine(outs[0], cast(b, ins[0], dtype, unsigned))]

        extents = loop_extents(b, loops, [image, window, output])
        return run_loops(b, extents, [image], [output], body)

    return rule


RULES: dict[str, Rule] = {
    "linalg.contract": _product(""),
    **{f"linalg.{name}": _product(formula) for name, formula in _PRODUCTS.items()},
    **{f"linalg.{name}": _product(_PRODUCTS[twin], True) for name, twin in _QUANTIZED.items()},
    **{
        f"linalg.pooling_{layout}_{kind}": _pooling(formula, kind)
        for layout, (formula, kinds) in _POOLINGS.items()
        for kind in kinds.split()
    },
}
