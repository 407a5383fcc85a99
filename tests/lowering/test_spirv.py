import numpy as np
import pytest

from tests.lowering.snippets import assert_same


def two_words(name, type):
    struct = f"!spirv.struct<({type}, {type})>"
    return f"""
    spirv.module Logical GLSL450 {{
      spirv.func @main(%a: {type}, %b: {type}) -> {struct} "None" {{
        %0 = spirv.{name} %a, %b : {struct}
        spirv.ReturnValue %0 : {struct}
      }}
    }}
    """


@pytest.mark.parametrize("type", ["i32", "vector<3xi32>"])
@pytest.mark.parametrize(
    ("name", "view", "meaning"),
    [
        ("UMulExtended", np.uint32, np.multiply),
        ("SMulExtended", np.int32, np.multiply),
        ("IAddCarry", np.uint32, np.add),
    ],
)
def test_a_struct_is_two_results(run, type, name, view, meaning):
    a, b = np.int32([-1, 2**31 - 1, -70000]), np.int32([-2, 3, 60000])
    wide = meaning(a.view(view).astype(np.int64), b.view(view).astype(np.int64))
    arrays = [a, b, wide.astype(np.int32), (wide >> 32).astype(np.int32)]
    if type == "i32":
        arrays = [x[:1].reshape(()) for x in arrays]
    assert_same(run(two_words(name, type), *arrays[:2]), arrays[2:])


@pytest.mark.parametrize(("name", "expected"), [("IsNan", [1, 0, 0]), ("IsInf", [0, 1, 0])])
def test_classification(run, name, expected):
    source = f"""
    spirv.func @main(%a: vector<3xf32>) -> vector<3xi1> "None" {{
      %0 = spirv.{name} %a : vector<3xf32>
      spirv.ReturnValue %0 : vector<3xi1>
    }}
    """
    assert_same(run(source, np.float32([np.nan, -np.inf, 1])), [np.array(expected, bool)])


def test_a_constant(run):
    source = """
    spirv.func @main() -> vector<2xi32> "None" {
      %0 = spirv.Constant dense<[3, -4]> : vector<2xi32>
      spirv.ReturnValue %0 : vector<2xi32>
    }
    """
    assert_same(run(source), [np.int32([3, -4])])


def test_a_carry_is_widened(filecheck):
    checks = "// CHECK: arith.addui_extended\n// CHECK: arith.extui\n"
    filecheck(checks + two_words("IAddCarry", "i32"), ["lower-to-core"])
