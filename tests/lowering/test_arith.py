import itertools
import operator

import numpy as np
import pytest

from tests.lowering.snippets import DTYPES, check, complaint, lines, whole

INTEGERS = ["i8", "i16", "i32", "i64"]


def wrapped(numbers, dtype):
    return np.array([int(n) % 2**64 for n in numbers], np.uint64).astype(dtype)


def edge_pairs(dtype):
    info = np.iinfo(dtype)
    edges = [info.min + 1, -77, -3, -1, 0, 1, 2, 7, 100, info.max // 3, info.max]
    return np.array(
        [(x, y) for x in [info.min, *edges] for y in edges if y and (y != -1 or x > info.min)],
        dtype,
    ).T


def toward_zero(x, y):
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


SIGNED = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "divsi": toward_zero,
    "remsi": lambda x, y: x - y * toward_zero(x, y),
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda x, y: -(-x // y),
    "minsi": min,
    "maxsi": max,
}
UNSIGNED = {
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": lambda x, y: -(-x // y),
    "minui": min,
    "maxui": max,
}
RELATIONS = {name: getattr(operator, name) for name in ("lt", "le", "gt", "ge", "eq", "ne")}


def unsigned(x):
    return x.view(f"u{x.itemsize}")


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_arithmetic_wraps(run, dtype):
    a, b = edge_pairs(DTYPES[dtype])
    expected = [
        wrapped(map(meaning, x.tolist(), y.tolist()), a.dtype)
        for table, x, y in ((SIGNED, a, b), (UNSIGNED, unsigned(a), unsigned(b)))
        for meaning in table.values()
    ]
    check(run, lines("arith.{} %a, %b : !a", SIGNED | UNSIGNED), [a, b], expected)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_shifts(run, dtype):
    a = edge_pairs(DTYPES[dtype])[0]
    b = (np.arange(len(a)) % (8 * a.itemsize)).astype(a.dtype)
    expected = [a << b, a >> b, (unsigned(a) >> unsigned(b)).view(a.dtype)]
    check(run, lines("arith.{} %a, %b : !a", ["shli", "shrsi", "shrui"]), [a, b], expected)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_extended_arithmetic(run, dtype):
    a, b = edge_pairs(DTYPES[dtype])
    bits, ua, ub = 8 * a.itemsize, unsigned(a), unsigned(b)
    highs = [
        wrapped((p * q >> bits for p, q in zip(x.tolist(), y.tolist(), strict=True)), a.dtype)
        for x, y in ((a, b), (ua, ub))
    ]
    body = """
        %r0, %r1 = arith.mulsi_extended %a, %b : !a
        %low, %r2 = arith.mului_extended %a, %b : !a
        %r3, %r4 = arith.addui_extended %a, %b : !a, !r4
        %r5, %r6 = arith.subui_extended %a, %b : !a, !r6
    """
    check(run, body, [a, b], [a * b, *highs, a + b, ua + ub < ua, a - b, ua < ub])


@pytest.mark.parametrize("dtype", ["i8", "i64"])
def test_integer_comparisons(run, dtype):
    a, b = edge_pairs(DTYPES[dtype])
    cases = {"eq": a == b, "ne": a != b}
    for name in ("lt", "le", "gt", "ge"):
        cases[f"s{name}"] = RELATIONS[name](a, b)
        cases[f"u{name}"] = RELATIONS[name](unsigned(a), unsigned(b))
    check(run, lines("arith.cmpi {}, %a, %b : !a", cases), [a, b], list(cases.values()))


def test_a_signed_true_is_minus_one(run):
    a, b = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], bool)
    body = """
        %r0 = arith.cmpi slt, %a, %b : !a
        %r1 = arith.addi %a, %b : !a
        %r2 = arith.maxsi %a, %b : !a
        %r3 = arith.extsi %a : !a to !r3
        %r4 = arith.sitofp %a : !a to !r4
        %r5 = arith.index_cast %a : !a to !r5
        %r6 = arith.index_castui %a : !a to !r6
    """
    signed = -a.astype(np.int64)
    expected = [
        a & ~b,
        a ^ b,
        a & b,
        signed.astype(np.int8),
        signed.astype(np.float32),
        signed,
        -signed,
    ]
    check(run, body, [a, b], expected, r5="tensor<4xindex>", r6="tensor<4xindex>")


def special_pairs():
    values = [-np.inf, -2.5, 0.0, 1.0, 7.0, np.inf, np.nan]
    return np.array(list(itertools.product(values, values)), np.float32).T


def test_float_comparisons(run):
    a, b = special_pairs()
    unordered = np.isnan(a) | np.isnan(b)
    cases = {"ord": ~unordered, "uno": unordered}
    cases |= {"true": np.ones_like(unordered), "false": np.zeros_like(unordered)}
    for name, relation in RELATIONS.items():
        cases[f"o{name}"] = relation(a, b) & ~unordered
        cases[f"u{name}"] = relation(a, b) | unordered
    check(run, lines("arith.cmpf {}, %a, %b : !a", cases), [a, b], list(cases.values()))


def test_float_extremes_treat_nan_as_their_names_say(run):
    a, b = special_pairs()
    cases = {"maximumf": np.maximum, "minimumf": np.minimum, "maxnumf": np.fmax, "minnumf": np.fmin}
    cases |= {"maximumnumf": np.fmax, "minimumnumf": np.fmin}
    check(run, lines("arith.{} %a, %b : !a", cases), [a, b], [f(a, b) for f in cases.values()])


@pytest.mark.parametrize("dtype", ["f16", "f32"])
def test_float_arithmetic(run, dtype):
    a, b = np.array([[5.5, -5.5, 0.1, 1000.5], [2, 2, -0.3, 7]], DTYPES[dtype])
    cases = {"addf": a + b, "subf": a - b, "mulf": a * b, "divf": a / b, "remf": np.fmod(a, b)}
    check(run, lines("arith.{} %a, %b : !a", cases), [a, b], list(cases.values()))


def test_a_float_becomes_a_byte_as_pytorch_expects(run):
    a = np.float32([-128, -1.5, 127, 128, 255.9])
    check(run, "%r0 = arith.fptosi %a : !a to !r0", [a], [np.int8([-128, -1, 127, -128, -1])])


def test_casts(run):
    a = np.array([-(2**40) - 3, -1, 0, 129, 2**33 + 2], np.int64)
    b = np.array([-100.9, -0.5, 0, 1.5, 127.5], np.float32)
    body = """
        %r0 = arith.trunci %a : !a to !r0
        %r1 = arith.extui %r0 : !r0 to !r1
        %r2 = arith.extsi %r0 : !r0 to !r2
        %r3 = arith.trunci %a : !a to !r3
        %r4 = arith.sitofp %a : !a to !r4
        %r5 = arith.uitofp %r0 : !r0 to !r5
        %r6 = arith.fptosi %b : !b to !r6
        %r7 = arith.fptoui %r5 : !r5 to !r7
        %r8 = arith.bitcast %b : !b to !r8
    """
    low = a.astype(np.int8)
    expected = [low, unsigned(low).astype(np.int64), low.astype(np.int16), a % 2 == 1]
    expected += [a.astype(np.float32), unsigned(low).astype(np.float32), b.astype(np.int64)]
    check(run, body, [a, b], [*expected, low, b.view(np.int32)])


def test_directed_rounding(run):
    unit = 2.0**-10
    a = np.array([1 + unit / 2, 1 + 0.75 * unit, -1 - unit / 4, 1, 1e5, -1e5, 1e-9], np.float32)
    tiny = 2.0**-24
    cases = {
        "toward_zero": [1, 1, -1, 1, 65504, -65504, 0],
        "upward": [1 + unit, 1 + unit, -1, 1, np.inf, -65504, tiny],
        "downward": [1, 1, -1 - unit, 1, 65504, -np.inf, 0],
        "to_nearest_away": [1 + unit, 1 + unit, -1, 1, np.inf, -np.inf, 0],
        "to_nearest_even": [1, 1 + unit, -1, 1, np.inf, -np.inf, 0],
    }
    expected = [np.array(values, np.float16) for values in cases.values()]
    check(run, lines("arith.truncf %a {} : !a to !r0", cases), [a], expected, rtol=0, atol=0)


def test_flushing_keeps_the_sign(run):
    a = np.array([1e-6, -1e-6, 1e-3], np.float16)
    body = "%flushed = arith.flush_denormals %a : !a\n%r0 = arith.bitcast %flushed : !a to !r0"
    check(run, body, [a], [np.array([0, -0.0, 1e-3], np.float16).view(np.int16)])


def test_one_condition_selects_whole_tensors(run):
    b, c = whole(2, 3), whole(2, 3) + 1
    check(run, "%r0 = arith.select %a, %b, %c : !b", [np.False_, b, c], [c])


def test_an_op_on_tensors_becomes_a_generic(filecheck):
    source = """
    // CHECK: core.generic
    // CHECK-COUNT-2: core.load
    // CHECK: arith.addf
    func.func @main(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
      %0 = arith.addf %a, %b : tensor<3xf32>
      return %0 : tensor<3xf32>
    }
    """
    filecheck(source, ["lower-to-core"])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%r = arith.addf %i, %i : i32", "expected floating-point operands, but found i32"),
        ("%r = arith.muli %f, %f : f32", "expected integer operands, but found f32"),
        ('%r = "arith.addi"(%i, %f) : (i32, f32) -> i32', "i32 and f32 must be the same"),
        ('%r = "arith.addi"(%i) : (i32) -> i32', "expected 2 operands, but found 1"),
        ("%r = arith.extsi %i : i32 to i8", "i8 must be wider than i32"),
        ("%r = arith.bitcast %f : f32 to i64", "i64 must be as wide as f32"),
        ("%r = arith.sitofp %i : i32 to i64", "a result of floating-point type"),
    ],
)
def test_type_errors(refusal, body, message):
    assert message in complaint(refusal, "%i: i32, %f: f32", body)
