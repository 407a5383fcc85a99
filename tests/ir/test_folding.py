import math

import pytest

from compiler_bridge.ir.folding import fold

INF, NAN = math.inf, math.nan


@pytest.mark.parametrize(
    ("name", "operands", "source", "dtype", "expected"),
    [
        ("arith.addi", [100, 100], "i8", "i8", -56),
        ("arith.addi", [1, 1], "i1", "i1", 0),
        ("arith.muli", [2**62, 6], "i64", "i64", -(2**63)),
        ("arith.divsi", [-7, 2], "i32", "i32", -3),
        ("arith.divsi", [7, 0], "i32", "i32", 7),
        ("arith.remsi", [-7, 2], "i32", "i32", -1),
        ("arith.floordivsi", [-7, 2], "i32", "i32", -4),
        ("arith.ceildivsi", [-7, 2], "i32", "i32", -3),
        ("arith.divui", [-1, 2], "i8", "i8", 127),
        ("arith.maxui", [-1, 2], "i16", "i16", -1),
        ("arith.shli", [1, -1], "i64", "i64", 0),
        ("arith.shrsi", [-8, 1], "i8", "i8", -4),
        ("arith.shrui", [-8, 1], "i8", "i8", 124),
        ("arith.extsi", [1], "i1", "i32", -1),
        ("arith.extui", [-1], "i8", "i32", 255),
        ("math.ipowi", [-1, -3], "i32", "i32", -1),
        ("math.ipowi", [2, -3], "i32", "i32", 0),
        ("math.ctlz", [1], "i16", "i16", 15),
        ("math.cttz", [0], "i8", "i8", 8),
        ("arith.addf", [2048.0, 1.0], "f16", "f16", 2048.0),
        ("arith.mulf", [3e38, 2.0], "f32", "f32", INF),
        ("arith.divf", [1.0, -0.0], "f32", "f32", -INF),
        ("arith.divf", [0.0, 0.0], "f32", "f32", NAN),
        ("arith.remf", [INF, 2.0], "f32", "f32", NAN),
        ("arith.remf", [-5.5, 2.0], "f32", "f32", -1.5),
        ("arith.maximumf", [-0.0, 0.0], "f32", "f32", 0.0),
        ("arith.minimumf", [1.0, NAN], "f32", "f32", NAN),
        ("arith.minnumf", [NAN, 1.0], "f32", "f32", 1.0),
        ("math.round", [-2.5], "f32", "f32", -3.0),
        ("math.roundeven", [-0.5], "f32", "f32", -0.0),
        ("math.sqrt", [-1.0], "f32", "f32", NAN),
        ("math.rsqrt", [-0.0], "f32", "f32", -INF),
        ("arith.fptosi", [1e10], "f32", "i32", 2**31 - 1),
        ("arith.fptosi", [NAN], "f32", "i32", 0),
        ("arith.fptoui", [-INF], "f32", "i8", 0),
        ("arith.uitofp", [-1], "i32", "f32", 2.0**32),
        ("arith.sitofp", [2**60 + 2**36 + 1], "i64", "f32", 2.0**60 + 2.0**37),
        ("arith.bitcast", [1.0], "bf16", "i16", 0x3F80),
        ("complex.mul", [1j, 1j], "complex<f32>", "complex<f32>", -1 + 0j),
    ],
)
def test_results(name, operands, source, dtype, expected):
    assert repr(fold(name, operands, [source] * len(operands), [dtype], {})) == repr([expected])


@pytest.mark.parametrize(
    ("name", "predicate", "operands", "dtype", "expected"),
    [
        ("arith.cmpi", "slt", [-1, 0], "i32", 1),
        ("arith.cmpi", "ult", [-1, 0], "i32", 0),
        ("arith.cmpi", "slt", [1, 0], "i1", 1),
        ("arith.cmpf", "one", [NAN, 0.0], "f32", 0),
        ("arith.cmpf", "ueq", [NAN, 0.0], "f32", 1),
        ("arith.cmpf", "oeq", [-0.0, 0.0], "f32", 1),
        ("arith.cmpf", "uno", [1.0, 0.0], "f32", 0),
    ],
)
def test_comparisons(name, predicate, operands, dtype, expected):
    assert fold(name, operands, [dtype] * 2, ["i1"], {"predicate": predicate}) == [expected]


def test_extended_arithmetic_has_two_results():
    assert fold("arith.mului_extended", [-1, -1], ["i32"] * 2, ["i32"] * 2, {}) == [1, -2]
    assert fold("arith.mulsi_extended", [-1, -1], ["i32"] * 2, ["i32"] * 2, {}) == [1, 0]
    assert fold("arith.addui_extended", [-1, 2], ["i32"] * 2, ["i32", "i1"], {}) == [1, 1]


def test_what_c_libraries_round_differently_is_left_to_the_kernels():
    assert fold("math.exp", [1.0], ["f32"], ["f32"], {}) is None


def test_a_call_on_an_integer_and_an_infinity_is_left_to_the_kernel():
    assert fold("wgsl.call", [1, INF], ["i32", "f32"], ["f32"], {"callee": "f"}) is None
