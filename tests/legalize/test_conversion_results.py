"""Conversions, and the floats that are narrower than f32."""

import math
from fractions import Fraction

import numpy as np
import pytest

from compiler_bridge import Target
from compiler_bridge.runtime import f16_rounding
from tests.legalize.numerics import SPECIAL, TINY, assert_same, exactly, pairs, program, sweep

EVERY_16_BITS = np.arange(2**16, dtype=np.uint16)
EVERY_F16 = EVERY_16_BITS.view(np.float16)
EVERY_BF16 = (EVERY_16_BITS.astype(np.uint32) << 16).view(np.float32)


def to_f16(x):
    with np.errstate(all="ignore"):
        return x.astype(np.float16)


def to_precision(x, bits):
    """Rounded to `bits` significant bits, ties to even, as an f32."""
    with np.errstate(all="ignore"):
        mantissa, exponent = np.frexp(x.astype(np.float64))
        return np.ldexp(np.rint(mantissa * 2**bits), exponent - bits).astype(np.float32)


def nearest(integer, bits):
    unit = 2 ** max(abs(integer).bit_length() - bits, 0)
    return float(round(Fraction(integer, unit)) * unit)


def around_f16_ties():
    finite = np.sort(EVERY_F16[np.isfinite(EVERY_F16)]).astype(np.float32)
    ties = np.float32([*(finite[1:] + finite[:-1]) / 2, 65520, -65520])
    beside = [np.nextafter(ties, np.float32(side)) for side in (-np.inf, np.inf)]
    return np.concatenate([finite, ties, *beside, sweep(-7e4, 7e4)])


def check_quantization(execute, **options):
    x = around_f16_ties()
    wide, narrow = f"tensor<{len(x)}xf32>", f"tensor<{len(x)}xf16>"
    source = f"""
    func.func @main(%x: {wide}) -> {wide} {{
      %half = arith.truncf %x : {wide} to {narrow}
      %back = arith.extf %half : {narrow} to {wide}
      return %back : {wide}
    }}"""
    assert_same(execute(source, x, **options)[0], to_f16(x), x)


def test_quantization_to_f16_in_integers(execute):
    check_quantization(execute)


def test_quantization_to_f16_with_shader_f16(run):
    """SwiftShader has no shader-f16."""
    check_quantization(run, target=Target(("shader-f16",)))


def test_quantization_to_f16_in_a_runtime_that_sets_no_override(run, monkeypatch):
    monkeypatch.setattr(f16_rounding, "overrides", lambda device, wgsl: {})
    check_quantization(run, target=Target(("shader-f16",)))


def test_quantization_to_bf16(execute):
    x = np.float32([*sweep(-9, 9), *1 + np.arange(64) * 2**-8])
    [actual] = execute(program(len(x), ["f32"], [("arith.truncf", "bf16", [0])]), x)
    assert_same(actual, to_precision(x, 8), x)


@pytest.mark.parametrize(("dtype", "values"), [("f16", EVERY_F16), ("bf16", EVERY_BF16)])
def test_bits_of_narrow_floats(execute, dtype, values):
    bits = EVERY_16_BITS.view(np.int16)
    ops = [("arith.bitcast", dtype, [0]), ("arith.bitcast", "i16", [1])]
    floats, integers = execute(program(2**16, ["i16", dtype], ops), bits, values)
    assert_same(floats, values, bits)
    assert_same(integers[~np.isnan(values)], bits[~np.isnan(values)])


def test_bits_of_f64(execute):
    x = sweep(-9, 9).astype(np.float64)
    finer = x * (1 - np.random.default_rng(0).uniform(-1e-7, 0, len(x)))
    ops = [("arith.bitcast", "i64", [0]), ("arith.bitcast", "f64", [1])]
    bits, floats = execute(program(len(x), ["f64", "i64"], ops), x, finer.view(np.int64))
    assert_same(bits.view(np.float64), x, x)
    assert_same(floats, to_precision(finer, 24), finer)


@pytest.mark.parametrize(
    ("dtype", "rounded"), [("f16", to_f16), ("bf16", lambda x: to_precision(x, 8))]
)
def test_narrow_floats_are_rounded_after_each_op(execute, dtype, rounded):
    random = np.random.default_rng(0)
    x, y = rounded(random.normal(size=(2, 3000)) * 2 ** random.uniform(-10, 10, (2, 3000)))
    type = f"tensor<3000x{dtype}>"
    source = f"""
    func.func @main(%x: {type}, %y: {type}) -> {type} {{
      %product = arith.mulf %x, %y : {type}
      %sum = arith.addf %product, %x : {type}
      %quotient = arith.divf %sum, %y : {type}
      return %quotient : {type}
    }}"""
    total = rounded(exactly(np.add, rounded(exactly(np.multiply, x, y)), x))
    assert_same(execute(source, x, y)[0], rounded(exactly(np.divide, total, y)), x, y)


def test_floats_to_integers_saturate(execute):
    edges = np.float32([sign * 2.0**k for k in (7, 8, 15, 16, 31, 32, 63, 64) for sign in (1, -1)])
    x = np.concatenate([sweep(-300, 300, 500), edges, np.nextafter(edges, np.float32(0))])
    kinds = [(sign, width) for sign in "su" for width in (8, 16, 32, 64)]
    # arith.fptosi wraps to a narrow type, so StableHLO's op stands for the signed ones.
    names = {"s": "stablehlo.convert", "u": "arith.fptoui"}
    ops = [(names[sign], f"i{width}", [0]) for sign, width in kinds]
    results = execute(program(len(x), ["f32"], ops), x)
    for (sign, width), actual in zip(kinds, results, strict=True):
        limits = np.iinfo(f"{'u' * (sign == 'u')}int{width}")
        bounded = (
            0 if math.isnan(v) else int(min(max(v, limits.min), limits.max)) for v in x.tolist()
        )
        assert_same(
            actual.view(limits.dtype), np.fromiter(bounded, limits.dtype), x, name=limits.dtype
        )


@pytest.mark.parametrize("width", [8, 32, 64])
def test_integers_to_floats_round_once(execute, width):
    random = np.random.default_rng(0)
    ties = [
        2**k + 2 ** (k - bits) + step
        for k in range(24, 64)
        for bits in (8, 24)
        for step in (-1, 0, 1)
    ]
    others = random.integers(-(2**63), 2**63, 500) >> random.integers(0, 64, 500)
    x = np.concatenate([np.uint64(ties).view(np.int64), others, [-(2**63)]]).astype(f"int{width}")
    kinds = [(sign, dtype) for sign in "su" for dtype in ("f32", "bf16", "f16")]
    ops = [(f"arith.{sign}itofp", dtype, [0]) for sign, dtype in kinds]
    results = execute(program(len(x), [f"i{width}"], ops), x)
    for (sign, dtype), actual in zip(kinds, results, strict=True):
        integers = (x if sign == "s" else x.view(f"uint{width}")).tolist()
        bits = {"f32": 24, "bf16": 8, "f16": 11}[dtype]
        expected = np.array([nearest(integer, bits) for integer in integers])
        assert_same(actual, to_f16(expected) if dtype == "f16" else expected, x, name=(sign, dtype))


@pytest.mark.parametrize(("dtype", "host"), [("f32", np.float32), ("f16", np.float16)])
def test_next_after(execute, dtype, host):
    with np.errstate(all="ignore"):
        x, y = pairs(np.append(SPECIAL.astype(host), np.finfo(host).smallest_subnormal))
        expected = np.where(x == y, y, np.nextafter(x, y))
    [actual] = execute(program(len(x), [dtype] * 2, [("core.next_after", dtype, [0, 1])]), x, y)
    assert_same(actual, expected, x, y)


def test_reduce_precision(execute):
    x = around_f16_ties()[::7]
    formats = [(5, 10), (8, 7), (8, 23), (11, 52)]
    ops = [
        ("core.reduce_precision", "f32", [0], f"exponent_bits = {e}, mantissa_bits = {m}")
        for e, m in formats
    ]
    half = to_precision(x, 11)
    flushed = np.where(np.abs(half) < 2**-14, np.copysign(0, x), to_f16(half))
    expected = [flushed, to_precision(x, 8), x, x]
    for actual, wanted in zip(execute(program(len(x), ["f32"], ops), x), expected, strict=True):
        normal = ~(np.abs(x) < TINY) | (x == 0)
        assert_same(actual[normal], wanted[normal], x[normal])


@pytest.mark.parametrize(
    ("constant", "expected"),
    [("-1.0e300", np.finfo(np.float32).min), ("1.0e-300", np.finfo(np.float32).tiny)],
)
def test_an_f64_constant_stays_finite_and_not_zero(run, constant, expected):
    source = f"""func.func @main(%x: f64) -> f64 {{
      %c = arith.constant {constant} : f64
      %r = arith.addf %x, %c : f64
      return %r : f64
    }}"""
    assert run(source, np.float64(0))[0] == expected
