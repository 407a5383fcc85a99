import pytest

from compiler_bridge import Target
from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import run_passes

PASS = ["polyfill-builtins"]
TYPES = ["f32", "vector<2xf32>", "vector<3xf32>", "vector<4xf32>"]


@pytest.mark.parametrize("type", TYPES)
@pytest.mark.parametrize(
    ("features", "callee"), [((), "quantize_to_f16"), (("shader-f16",), "quantize_with_shader_f16")]
)
def test_quantization_depends_on_the_target(type, features, callee):
    half = type.replace("f32", "f16")
    source = f"""
    func.func @main(%x: {type}) -> ({type}, {type}) {{
      %named = core.quantize_to_f16 %x : {type}
      %half = arith.truncf %x : {type} to {half}
      %spelled = arith.extf %half : {half} to {type}
      return %named, %spelled : {type}, {type}
    }}"""
    ir = run_passes(source, PASS, Compilation(target=Target(features)))[-1]["ir"]
    assert f"wgsl.call @{callee}(%x) : {type}" in ir
    assert "core.quantize_to_f16" not in ir
    assert half not in ir.replace(callee, "")


@pytest.mark.parametrize("type", TYPES)
def test_math_becomes_calls(filecheck, type):
    source = f"""
    // CHECK:      %a = wgsl.call @tanh_f32(%x) : {type}
    // CHECK-NEXT: %b = wgsl.call @erf(%a)
    // CHECK-NEXT: %c = wgsl.call @divide(%b, %x)
    // CHECK-NEXT: %d = math.floor %c
    // CHECK-NEXT: %e = arith.mulf %d, %x
    func.func @main(%x: {type}) -> {type} {{
      %a = math.tanh %x : {type}
      %b = math.erf %a : {type}
      %c = arith.divf %b, %x : {type}
      %d = math.floor %c : {type}
      %e = arith.mulf %d, %x : {type}
      return %e : {type}
    }}"""
    filecheck(source, PASS)


def test_small_powers_and_exact_divisors_need_no_call(filecheck):
    source = """
    // CHECK:      %[[SQUARE:.*]] = arith.mulf %x, %x
    // CHECK-NEXT: %cube = arith.mulf %[[SQUARE]], %x
    // CHECK-NEXT: %eighth = arith.divf %cube, %eight
    func.func @main(%x: f32) -> f32 {
      %three = arith.constant 3.0 : f32
      %eight = arith.constant 8.0 : f32
      %cube = math.powf %x, %three : f32
      %eighth = arith.divf %cube, %eight : f32
      return %eighth : f32
    }"""
    filecheck(source, PASS)


def test_a_sum_that_is_undone_keeps_its_rounding(filecheck):
    source = """
    // CHECK:      %[[ROUNDED:.*]] = wgsl.call @opaque(%sum)
    // CHECK-NEXT: %back = arith.subf %[[ROUNDED]], %y
    func.func @main(%x: f32, %y: f32) -> f32 {
      %sum = arith.addf %x, %y : f32
      %back = arith.subf %sum, %y : f32
      return %back : f32
    }"""
    filecheck(source, PASS)


def test_assume_finite_drops_the_guards():
    source = """
    func.func @main(%x: f32) -> f32 {
      %power = math.exp %x : f32
      %quotient = arith.divf %power, %x : f32
      return %quotient : f32
    }"""
    ir = run_passes(source, PASS, Compilation(assume_finite=True))[-1]["ir"]
    assert "wgsl.call @exp_finite(" in ir
    assert "arith.divf %power, %x" in ir
