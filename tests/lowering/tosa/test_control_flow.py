import numpy as np
import pytest

NEGATE = """%y = tosa.negate %{0} : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %y : tensor<2xf32>"""
KEEP = "tosa.yield %{0} : tensor<2xf32>"
LABEL = "^bb0(%a: tensor<2xf32>):"
CAPTURING = f"{{ {NEGATE.format('x')} }} else {{ {KEEP.format('x')} }}"

DOUBLING = """
func.func @main(%x: tensor<3xi32>) -> tensor<3xi32> {
  %limit = "tosa.const"() {value = dense<100> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = tosa.while_loop (%a = %x) : (tensor<3xi32>) -> tensor<3xi32> {
    %sum = tosa.reduce_sum %a axis(0) : (tensor<3xi32>) -> tensor<1xi32>
    %more = tosa.greater %limit, %sum : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  } do {
  ^bb0(%a: tensor<3xi32>):
    %twice = tosa.add %a, %a : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    tosa.yield %twice : tensor<3xi32>
  }
  return %0 : tensor<3xi32>
}
// CHECK: core.while
// CHECK: core.reduce
// CHECK: arith.cmpi
// CHECK: arith.addi
"""


@pytest.mark.parametrize(
    "branch",
    [
        f"tosa.cond_if %c -> (tensor<2xf32>) {CAPTURING}",
        f"tosa.cond_if %c : tensor<i1> -> tensor<2xf32> {CAPTURING}",
        f"""tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32>
            {{ {LABEL} {NEGATE.format("a")} }} else {{ {LABEL} {KEEP.format("a")} }}""",
        f""""tosa.cond_if"(%c, %x) ({{ {LABEL} {NEGATE.format("a")} }},
            {{ {LABEL} {KEEP.format("a")} }}) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>""",
    ],
    ids=["oldest", "typed", "with arguments", "generic"],
)
def test_each_spelling_of_a_branch(run, branch):
    source = f"""
    func.func @main(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {{
      %0 = {branch}
      return %0 : tensor<2xf32>
    }}"""
    for taken, wanted in ((True, [-1, 2]), (False, [1, -2])):
        assert run(source, np.array(taken), np.float32([1, -2]))[0].tolist() == wanted


def test_a_loop_on_data_stays_a_loop(filecheck):
    filecheck(DOUBLING, ["lower-to-core"])


@pytest.mark.parametrize(("x", "wanted"), [([1, 2, 3], [32, 64, 96]), ([99, 1, 0], [99, 1, 0])])
def test_while_loop(run, x, wanted):
    assert run(DOUBLING, np.int32(x))[0].tolist() == wanted


def test_state_and_custom_operators_are_refused_with_advice(refusal):
    source = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      tosa.variable_write @state, %x : tensor<2xf32>
      %0 = tosa.variable_read @state : tensor<2xf32>
      %1 = tosa.custom %0 {operator_name = "Warp"} : (tensor<2xf32>) -> tensor<2xf32>
      return %1 : tensor<2xf32>
    }
    tosa.variable @state = dense<0.0> : tensor<2xf32>"""
    write, read, custom = (error for error in refusal(source) if error.line < 7)
    assert (write.line, read.line, custom.line) == (2, 3, 4)
    assert "pass the variable as an argument" in read.message
    assert "Warp is defined outside TOSA" in custom.message
