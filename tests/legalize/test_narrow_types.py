"""Four-bit integers and eight-bit floats, against ml_dtypes."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.ir.dense import pack, representable, unpack
from compiler_bridge.ir.elements import ELEMENTS
from compiler_bridge.runtime.elements import OWN_DTYPES
from tests.lowering.snippets import assert_same, function

FLOAT8 = [dtype for dtype in ELEMENTS if dtype.startswith("f8")]
CODES = np.arange(256, dtype=np.uint8)


def values_of(dtype):
    return CODES.view(OWN_DTYPES[dtype]).astype(np.float32)


def rounded(x, dtype):
    with np.errstate(all="ignore"):
        return x.astype(OWN_DTYPES[dtype]).astype(np.float32)


def hard_cases(dtype):
    """Each number, each point halfway to the next, and their neighbours among normal f32."""
    own = np.unique(values_of(dtype)).astype(float)
    own = own[np.isfinite(own)]
    own = np.append(own, 2 * own[-1] - own[-2] * (dtype != "f8E8M0FNU"))
    with np.errstate(over="ignore"):
        x = np.concatenate([own, (own[1:] + own[:-1]) / 2]).astype(np.float32)
    x = np.concatenate([x, np.nextafter(x, np.inf), np.nextafter(x, -np.inf), -x])
    return np.append(x[np.abs(x) > 2**-126], np.float32([0, -0.0, np.nan, np.inf, 3e38, 1e-30]))


def assert_identical(actual, expected):
    np.testing.assert_array_equal(actual, expected)
    numbers = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(actual)[numbers], np.signbit(expected)[numbers])


@pytest.mark.parametrize("dtype", FLOAT8)
def test_constants_of_eight_bits(dtype):
    decoded = [unpack(bytes([code]), dtype) for code in CODES]
    assert_identical(np.float32(decoded), values_of(dtype))
    assert all(pack(x, dtype)[0] == code for code, x in enumerate(decoded) if x == x)
    x = hard_cases(dtype)
    assert_identical(
        np.float32([unpack(pack(float(n), dtype), dtype) for n in x]), rounded(x, dtype)
    )
    assert np.isnan(representable(np.nan, dtype))


@pytest.mark.parametrize("dtype", FLOAT8)
def test_conversions_of_eight_bits(execute, dtype):
    x = hard_cases(dtype)
    body = """%r0 = stablehlo.convert %a : (!a) -> !r0
    %r1 = stablehlo.bitcast_convert %b : (!b) -> !r1
    %r2 = stablehlo.convert %r1 : (!r1) -> !r2"""
    types = {"r0": f"tensor<{x.size}x{dtype}>", "r1": f"tensor<256x{dtype}>"}
    source = function(body, [x, CODES.view(np.int8)], [x, x, values_of(dtype)], **types)
    narrow, read, wide = execute(source, x, CODES.view(np.int8))
    assert_identical(narrow, rounded(x, dtype))
    assert_identical(read, values_of(dtype))
    assert_identical(wide, values_of(dtype))


@pytest.mark.parametrize("dtype", ["f8E4M3FN", "f8E5M2", "f8E4M3FNUZ"])
def test_arithmetic_of_eight_bits(run, dtype):
    x = values_of(dtype)
    y, small = np.roll(x, 37), rounded(np.linspace(-4, -1, 256, dtype=np.float32), dtype)
    body = """%r0 = stablehlo.multiply %a, %b : !a
    %r1 = stablehlo.negate %a : !a
    %low = stablehlo.constant dense<-192.0> : !r2
    %r2 = stablehlo.reduce(%c init: %low) applies stablehlo.maximum across dimensions = [0]
      : (!c, !r2) -> !r2
    %r3 = stablehlo.dot %c, %c : (!c, !c) -> !r3"""
    types = dict.fromkeys(["a", "b", "c", "r0", "r1"], f"tensor<256x{dtype}>")
    source = function(
        body, [x, y, small], [x, x, x, np.array(x[0])], r2=f"tensor<{dtype}>", **types
    )
    product, negated, largest, dot = run(source, x, y, small)
    with np.errstate(invalid="ignore"):
        assert_identical(product, rounded(x * y, dtype))
    assert_identical(negated, rounded(-x, dtype))
    assert (largest, dot) == (-1, small @ small)


@pytest.mark.parametrize("dtype", ["i4", "ui4"])
def test_integers_of_four_bits(execute, dtype):
    host = np.int8 if dtype == "i4" else np.uint8
    numbers = np.arange(16) - 8 * (dtype == "i4")
    x, y = np.repeat(numbers, 16)[:-1].astype(host), np.tile(numbers, 16)[:-1].astype(host)
    body = f"""%r0 = stablehlo.multiply %a, %b : !a
    %r1 = stablehlo.maximum %a, %b : !a
    %table = stablehlo.constant dense<{y.tolist()}> : !a
    %r2 = stablehlo.convert %table : (!a) -> !r2
    %wide = stablehlo.convert %a : (!a) -> !r2
    %r3 = stablehlo.convert %wide : (!r2) -> !a"""
    wrapped = ((x.astype(int) * y - numbers[0]) % 16 + numbers[0]).astype(host)
    expected = [wrapped, np.maximum(x, y), y.astype(np.float32), x]
    types = dict.fromkeys(["a", "b", "r0", "r1", "r3"], f"tensor<255x{dtype}>")
    assert_same(execute(function(body, [x, y], expected, **types), x, y), expected)


@pytest.mark.parametrize("data", ["0x0F0208", "0xFF02F8", "0x2F08"])
def test_four_bits_are_written_one_or_two_to_a_byte(run, data):
    body = f"""%c = arith.constant dense<"{data}"> : tensor<3xi4>
    %r0 = arith.extsi %c : tensor<3xi4> to !r0"""
    assert run(function(body, [], [np.int32([0, 0, 0])]))[0].tolist() == [-1, 2, -8]


def test_these_types_need_version_2(refusal):
    source = "func.func @main(%x: tensor<3xi4>) -> tensor<3xi4> { return %x : tensor<3xi4> }"
    assert compile_mlir(source).version == 2
    assert "program_version 2" in refusal(source, program_version=1)[0].message
