import numpy as np
import pytest

from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import run_passes

PASS = ["expand-non-finite"]
TYPES = ["f32", "vector<2xf32>", "vector<3xf32>", "vector<4xf32>"]
TESTS = {
    "math.isnan": "sgt",
    "math.isinf": "eq",
    "math.isfinite": "slt",
    "spirv.IsNan": "sgt",
    "spirv.IsInf": "eq",
}
GUARDED = """
func.func @main(%a: f32, %b: f32) -> (i1, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %less = arith.cmpf ult, %a, %b : f32
  %larger = arith.maximumf %a, %b : f32
  %product = arith.mulf %a, %zero : f32
  return %less, %larger, %product : i1, f32, f32
}"""


def classify(name, type):
    bit = type.replace("f32", "i1")
    return f"""
    func.func @main(%x: {type}) -> {bit} {{
      %result = {name} %x : {type}
      return %result : {bit}
    }}"""


@pytest.mark.parametrize("type", TYPES)
@pytest.mark.parametrize("name", TESTS)
def test_a_magnitude_is_compared_with_infinity(filecheck, name, type):
    checks = f"""
    // CHECK:      %[[SEEN:.*]] = arith.bitcast %x : {type}
    // CHECK-NEXT: %[[BITS:.*]] = {{{{.*}}}}%[[SEEN]]
    // CHECK-NEXT: %[[MASK:.*]] = arith.constant {{{{(dense<)?}}}}{0x7FFFFFFF}
    // CHECK-NEXT: %[[MAGNITUDE:.*]] = arith.andi %[[BITS]], %[[MASK]]
    // CHECK-NEXT: %[[INFINITY:.*]] = arith.constant {{{{(dense<)?}}}}{0x7F800000}
    // CHECK-NEXT: %result = arith.cmpi {TESTS[name]}, %[[MAGNITUDE]], %[[INFINITY]]"""
    filecheck(checks + classify(name, type), PASS)


@pytest.mark.parametrize("type", TYPES)
@pytest.mark.parametrize("name", TESTS)
def test_assume_finite_makes_a_test_constant(name, type):
    ir = run_passes(classify(name, type), PASS, Compilation(assume_finite=True))[-1]["ir"]
    outcome = "true" if name == "math.isfinite" else "false"
    assert f"arith.constant {outcome if type == 'f32' else f'dense<{outcome}>'}" in ir
    assert name not in ir


def test_ops_that_must_notice_nan_are_guarded(filecheck):
    checks = """
    // CHECK:      %less = wgsl.call @unordered_lt(%a, %b)
    // CHECK-NEXT: %larger = wgsl.call @maximum(%a, %b)
    // CHECK-NEXT: %[[ZERO:.*]] = wgsl.call @opaque(%zero)
    // CHECK-NEXT: %product = arith.mulf %a, %[[ZERO]]"""
    filecheck(checks + GUARDED, PASS)


def test_assume_finite_adds_no_guard():
    before, after = run_passes(GUARDED, PASS, Compilation(assume_finite=True))
    assert after["ir"] == before["ir"]


@pytest.mark.parametrize(("assume_finite", "expected"), [(False, [0, 1, 0]), (True, [0, 0, 0])])
def test_a_spirv_test_runs(execute, assume_finite, expected):
    x = np.float32([1, np.nan, np.inf])
    [actual] = execute(classify("spirv.IsNan", "vector<3xf32>"), x, assume_finite=assume_finite)
    assert actual.tolist() == expected
