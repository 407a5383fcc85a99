import numpy as np
import pytest

from compiler_bridge import CompileError, compile_mlir
from compiler_bridge.lowering import context
from tests.lowering.snippets import check, complaint

FOUR_REPLICAS = """module attributes {mhlo.num_replicas = 4 : i32} {
  func.func @main(%a: tensor<f32>) -> tensor<f32> {
    %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<> : tensor<0x0xi64>}> ({
    ^bb0(%x: tensor<f32>, %y: tensor<f32>):
      %c = stablehlo.add %x, %y : tensor<f32>
      stablehlo.return %c : tensor<f32>
    }) : (tensor<f32>) -> tensor<f32>
    return %r : tensor<f32>
  }
}"""


def warnings(signature, body):
    source = f"func.func @main({signature}) {{\n{body}\nreturn\n}}"
    return [(w.line, w.message) for w in compile_mlir(source).diagnostics]


@pytest.mark.parametrize(
    "name", ["arith.negf", "math.exp", "stablehlo.abs", "tosa.abs", "chlo.tan"]
)
def test_an_attribute_that_no_rule_reads_is_warned_of(name):
    body = f'%r = "{name}"(%x) {{scale = 2.0}} : (tensor<2xf32>) -> tensor<2xf32>'
    [(line, message)] = warnings("%x: tensor<2xf32>", body)
    assert line == 2 and message.startswith(f"{name}: the attribute `scale`")


def test_so_is_a_field_of_an_attribute():
    body = """%r = tosa.negate %x {quantization_info = {input_zp = 1, gain = 2}}
      : (tensor<2xi8>) -> tensor<2xi8>"""
    [(_, message)] = warnings("%x: tensor<2xi8>", body)
    assert "`quantization_info.gain`" in message


def test_hints_are_passed_over():
    body = '%r = arith.negf %x fastmath<fast> {mhlo.sharding = "{replicated}"} : f32'
    assert warnings("%x: f32", body) == []


def test_several_replicas_are_refused(run, refusal):
    [error] = refusal(FOUR_REPLICAS)
    assert error.line == 3 and "4 replicas" in error.message
    assert run(FOUR_REPLICAS.replace("= 4", "= 1"), np.float32(3))[0] == 3


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('%r = "arith.select"(%x) : (!x) -> !x', "expected 3 operands, but found 1"),
        ('%r = "linalg.softmax"(%x, %x) : (!x, !x) -> !x', "`dimension` is missing"),
        ('%r = "tosa.reverse"(%x) {axis = "x"} : (!x) -> !x', "`axis` must be an integer"),
        ('%r = "math.exp"(%t) : (tuple<!x>) -> !x', "expected a tensor or a scalar"),
    ],
)
def test_a_malformed_op_is_told_what_is_wrong(refusal, body, message):
    signature, body = (t.replace("!x", "tensor<2xf32>") for t in ("%x: !x, %t: tuple<!x>", body))
    assert message in complaint(refusal, signature, body)


def test_a_typo_in_a_rule_is_the_compilers_fault(monkeypatch):
    monkeypatch.setitem(context.rules_of("math"), "math.exp", lambda b, op, x: b.expp(x))
    with pytest.raises(CompileError, match=r"^2:.*internal compiler error") as caught:
        warnings("%x: f32", "%r = math.exp %x : f32")
    assert isinstance(caught.value.__cause__, AttributeError)


@pytest.mark.parametrize(
    "op",
    [
        "arith.addf %a, %a to_nearest_even : f32",
        "arith.addf %a, %a to_nearest_even fastmath<fast> : f32",
        '"arith.addf"(%a, %a) <{roundingmode = 0 : i32}> : (f32, f32) -> f32',
    ],
)
def test_the_default_rounding_mode_may_be_spelled(run, op):
    check(run, f"%r0 = {op}", [np.float32(1.5)], [np.float32(3)])


def test_another_rounding_mode_is_refused(refusal):
    assert "cannot round upward" in complaint(
        refusal, "%x: f32", "%r = arith.mulf %x, %x upward : f32"
    )


def test_f64_is_warned_of_only_where_it_is_computed_in():
    source = """func.func @main(%x: f16) -> f16 {
      %c = arith.constant 0.1 : f64
      %h = arith.truncf %c : f64 to f16
      %r = arith.mulf %x, %h : f16
      return %r : f16
    }"""
    assert compile_mlir(source).diagnostics == []
    wide = "%w = arith.extf %x : f16 to f64\n%s = arith.addf %w, %c : f64\n%h = arith.truncf %s"
    [warning] = compile_mlir(source.replace("%h = arith.truncf %c", wide)).diagnostics
    assert "f64" in warning.message and warning.line == 3
