import numpy as np
import pytest

from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import run_passes

PASS = ["emulate-types"]
SHAPES = ["{}", "vector<2x{}>", "vector<3x{}>", "vector<4x{}>"]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_narrow_integer_is_extended_only_where_its_high_bits_are_read(filecheck, shape):
    byte, word = shape.format("i8"), shape.format("i32")
    source = f"""
    // CHECK:      @main(%x: {word}) -> {word}
    // CHECK-NEXT: %sum = arith.addi %x, %x : {word}
    // CHECK-NEXT: %[[SPARE:.*]] = arith.constant {{{{(dense<)?}}}}24
    // CHECK-NEXT: %[[TOP:.*]] = arith.shli %sum, %[[SPARE]]
    // CHECK-NEXT: %[[EXTENDED:.*]] = arith.shrsi %[[TOP]], %[[SPARE]]
    // CHECK-NEXT: %size = math.absi %[[EXTENDED]] : {word}
    func.func @main(%x: {byte}) -> {byte} {{
      %sum = arith.addi %x, %x : {byte}
      %size = math.absi %sum : {byte}
      return %size : {byte}
    }}"""
    filecheck(source, PASS)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("dtype", ["f16", "bf16"])
def test_a_narrow_float_is_rounded_after_each_inexact_op(filecheck, shape, dtype):
    narrow, wide = shape.format(dtype), shape.format("f32")
    source = f"""
    // CHECK:      %[[PRODUCT:.*]] = arith.mulf %x, %x : {wide}
    // CHECK-NEXT: %square = {{{{.*}}}}quantize_to_{dtype}
    // CHECK-NEXT: %negated = arith.negf %square : {wide}
    // CHECK-NEXT: return %negated
    func.func @main(%x: {narrow}) -> {narrow} {{
      %square = arith.mulf %x, %x : {narrow}
      %negated = arith.negf %square : {narrow}
      return %negated : {narrow}
    }}"""
    filecheck(source, PASS)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("name", "dtype", "callee"),
    [("arith.muli", "i64", "i64_muli"), ("complex.mul", "complex<f64>", "complex_mul")],
)
def test_ops_on_pairs_become_calls(filecheck, shape, name, dtype, callee):
    type = shape.format(dtype)
    source = f"""
    // CHECK: %square = wgsl.call @{callee}(%x, %x) : {{{{.*2x[if]32}}}}
    func.func @main(%x: {type}) -> {type} {{
      %square = {name} %x, %x : {type}
      return %square : {type}
    }}"""
    filecheck(source, PASS)


def test_an_i64_that_provably_fits_takes_one_word(filecheck):
    source = """
    // CHECK-NOT:  wgsl.call
    // CHECK:      %[[SQUARE:.*]] = arith.muli %{{.*}} : i32
    // CHECK-NEXT: %wide = wgsl.call @i64_extsi(%[[SQUARE]])
    // CHECK-NEXT: %fourth = wgsl.call @i64_muli(%wide, %wide)
    func.func @main(%x: i16) -> i64 {
      %long = arith.extsi %x : i16 to i64
      %wide = arith.muli %long, %long : i64
      %fourth = arith.muli %wide, %wide : i64
      return %fourth : i64
    }"""
    filecheck(source, PASS)


def test_f64_is_f32(filecheck):
    source = """
    // CHECK:      @main(%x: f32) -> f32
    // CHECK-NEXT: %root = math.sqrt %x : f32
    // CHECK-NEXT: return %root
    func.func @main(%x: f32) -> f64 {
      %wide = arith.extf %x : f32 to f64
      %root = math.sqrt %wide : f64
      return %root : f64
    }"""
    filecheck(source, PASS)


def test_what_wgsl_has_is_left_alone():
    source = """
    func.func @main(%x: f32, %n: i32, %flag: i1) -> (f32, i32) {
      %positive = arith.cmpi sgt, %n, %n : i32
      %both = arith.andi %positive, %flag : i1
      %chosen = arith.select %both, %x, %x : f32
      %count = arith.extui %both : i1 to i32
      return %chosen, %count : f32, i32
    }"""
    before, after = run_passes(source, PASS, Compilation())
    assert after["ir"] == before["ir"]


def test_loops_and_branches_carry_emulated_values(execute):
    source = """
    func.func @main(%count: index, %byte: i8, %half: f16) -> (i64, i8, f16) {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %three = arith.constant 3 : i64
      %r:3 = scf.for %i = %zero to %count step %one
          iter_args(%power = %three, %total = %byte, %sum = %half) -> (i64, i8, f16) {
        %grown = arith.muli %power, %three : i64
        %below = arith.cmpi slt, %total, %byte : i8
        %next = scf.if %below -> i8 {
          %less = arith.subi %total, %byte : i8
          scf.yield %less : i8
        } else {
          %more = arith.addi %total, %byte : i8
          scf.yield %more : i8
        }
        %added = arith.addf %sum, %half : f16
        scf.yield %grown, %next, %added : i64, i8, f16
      }
      return %r#0, %r#1, %r#2 : i64, i8, f16
    }"""
    half = np.float16(0.1)
    results = execute(source, np.int64(31), np.int8(100), half)
    assert results == [3**32, -56, sum([half] * 31, half)]
