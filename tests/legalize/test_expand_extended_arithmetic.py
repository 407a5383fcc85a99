import numpy as np
import pytest

PASS = ["expand-extended-arithmetic"]
TYPES = ["i32", "vector<2xi32>", "vector<3xi32>", "vector<4xi32>"]


@pytest.mark.parametrize("type", TYPES)
def test_a_carry_is_a_sum_below_its_operand(filecheck, type):
    bit = type.replace("i32", "i1")
    source = f"""
    // CHECK:      %sum = arith.addi %a, %b : {type}
    // CHECK-NEXT: %carry = arith.cmpi ult, %sum, %a : {type}
    // CHECK-NEXT: return %sum, %carry
    func.func @main(%a: {type}, %b: {type}) -> ({type}, {bit}) {{
      %sum, %carry = arith.addui_extended %a, %b : {type}, {bit}
      return %sum, %carry : {type}, {bit}
    }}"""
    filecheck(source, PASS)


@pytest.mark.parametrize("type", TYPES)
def test_a_high_word_comes_from_four_products_of_digits(filecheck, type):
    source = f"""
    // CHECK:         %[[HALF:.*]] = arith.constant {{{{(dense<)?}}}}16
    // CHECK:         arith.shrui %a, %[[HALF]] : {type}
    // CHECK:         arith.constant {{{{(dense<)?}}}}65535
    // CHECK-COUNT-4: arith.muli
    // CHECK-NOT:     arith.mul
    // CHECK:         return %high
    func.func @main(%a: {type}, %b: {type}) -> {type} {{
      %low, %high = arith.mului_extended %a, %b : {type}
      return %high : {type}
    }}"""
    filecheck(source, PASS)


def test_a_signed_high_word_is_corrected_for_each_negative_factor(filecheck):
    source = """
    // CHECK:      %[[SIGN_A:.*]] = arith.shrsi %a
    // CHECK-NEXT: %[[B:.*]] = arith.andi %[[SIGN_A]], %b
    // CHECK-NEXT: %[[ONCE:.*]] = arith.subi %{{.*}}, %[[B]]
    // CHECK-NEXT: %[[SIGN_B:.*]] = arith.shrsi %b
    // CHECK-NEXT: %[[A:.*]] = arith.andi %[[SIGN_B]], %a
    // CHECK-NEXT: %high = arith.subi %[[ONCE]], %[[A]]
    func.func @main(%a: i32, %b: i32) -> i32 {
      %low, %high = arith.mulsi_extended %a, %b : i32
      return %high : i32
    }"""
    filecheck(source, PASS)


def spirv(name, type):
    struct = f"!spirv.struct<({type}, {type})>"
    return f"""
    spirv.func @main(%a: {type}, %b: {type}) -> {struct} "None" {{
      %0 = spirv.{name} %a, %b : {struct}
      spirv.ReturnValue %0 : {struct}
    }}"""


@pytest.mark.parametrize("type", ["i32", "vector<3xi32>"])
@pytest.mark.parametrize("name", ["IAddCarry", "UMulExtended", "SMulExtended"])
def test_a_spirv_op_becomes_a_struct_of_two_words(filecheck, name, type):
    checks = f"""
    // CHECK-NOT:  spirv.{name}
    // CHECK:      spirv.CompositeConstruct
    // CHECK-SAME: ({type}, {type})"""
    filecheck(checks + spirv(name, type), PASS)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("IAddCarry", [[-2, 2, 2**17], [1, 1, 0]]),
        ("UMulExtended", [[1, -3, 0], [-2, 2, 1]]),
        ("SMulExtended", [[1, -3, 0], [0, -1, 1]]),
    ],
)
def test_spirv_ops_run(execute, name, expected):
    a, b = np.int32([[-1, -1, 2**16], [-1, 3, 2**16]])
    assert np.array_equal(execute(spirv(name, "vector<3xi32>"), a, b), expected)
