import numpy as np
import pytest

from compiler_bridge import compile_mlir
from tests.lowering.snippets import check, function, whole

F = np.float32


def quantized(x, scale, zero_point, least=-128, greatest=127, dtype=np.int8):
    return np.clip(np.rint(x / F(scale) + F(zero_point)), least, greatest).astype(dtype)


def real(q, scale, zero_point):
    return (q.astype(int) - zero_point).astype(F) * F(scale)


@pytest.mark.parametrize(
    ("storage", "least", "greatest", "dtype"),
    [
        ("i8", -128, 127, np.int8),
        ("i8<-127:127>", -127, 127, np.int8),
        ("u8", 0, 255, np.uint8),
        ("i4", -8, 7, np.int8),
        ("u16", 0, 65535, np.uint16),
        ("i32", -(2**31), 2**31 - 1, np.int32),
    ],
)
def test_to_and_from_one_scale(run, storage, least, greatest, dtype):
    x = np.arange(-140, 140, 0.25, F)
    body = """%r0 = stablehlo.uniform_quantize %a : (!a) -> !r0
    %r1 = stablehlo.uniform_dequantize %r0 : (!r0) -> !a"""
    q, type = quantized(x, 0.5, 3, least, greatest, dtype), f"!quant.uniform<{storage}:f32, 0.5:3>"
    source = function(body, [x], [x, x], r0=f"tensor<{x.size}x{type}>")
    stored, back = run(source, x)
    np.testing.assert_array_equal(stored, q, strict=True)
    np.testing.assert_array_equal(back, real(q, 0.5, 3))


def test_weights_with_a_scale_for_each_column(run):
    x, w = whole(5, 4), whole(4, 3, dtype=np.int8)
    body = f"""%w = stablehlo.constant() {{value = dense<{w.tolist()}> : tensor<4x3xi8>}} : () -> !w
    %r0 = stablehlo.dot_general %a, %w, contracting_dims = [1] x [0] : (!a, !w) -> !r0
    %turned = stablehlo.transpose %w, dims = [1, 0] : (!w) -> !t
    %r1 = stablehlo.uniform_dequantize %turned : (!t) -> !r1"""
    weights, each = real(w, [0.5, 2, 0.25], [1, 0, -2]), "{0.5:1, 2.0, 2.5e-1:-2}"
    types = {
        "w": f"tensor<4x3x!quant.uniform<i8:f32:1, {each}>>",
        "t": f"tensor<3x4x!quant.uniform<i8:f32:0, {each}>>",
    }
    check(run, body, [x], [x @ weights, weights.T], **types)


def test_ops_between_scales(run):
    p, q = whole(4, 4, dtype=np.int8) * 20, whole(4, 4, dtype=np.int8).T * 9
    body = """%r0 = stablehlo.add %a, %b : (!a, !b) -> !r0
    %r1 = stablehlo.dot %a, %b : (!a, !b) -> !r0
    %r2 = stablehlo.uniform_quantize %a : (!a) -> !r0
    %r3 = stablehlo.compare LT, %a, %b : (!a, !b) -> !r3
    %r4 = stablehlo.select %r3, %a, %b : (!r3, !a, !b) -> !r0"""
    x, y = real(p, 0.25, 5), real(q, 0.5, -1)
    results = [quantized(z, 2, -7) for z in (x + y, x @ y, x, np.minimum(x, y))]
    results.insert(3, x < y)
    type = "tensor<4x4x!quant.uniform<i8:f32, {}>>".format
    types = dict.fromkeys(["r0", "r1", "r2", "r4"], type("2.0:-7"))
    check(run, body, [p, q], results, a=type("0.25:5"), b=type("0.5:-1"), **types)


def test_a_region_computes_on_what_the_integers_stand_for(run):
    q = whole(9, dtype=np.int8)
    body = """%r0 = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0]
      : (!a, !b) -> !b"""
    type, zero = "tensor<{}!quant.uniform<i8:f32, 0.5:2>>".format, np.array(2, np.int8)
    total = np.array((q - 2).sum() + 2, np.int8)
    check(run, body, [q, zero], [total], a=type("9x"), b=type(""), r0=type(""))


def test_a_stage_keeps_the_parameters():
    source = """!q = tensor<2x!quant.uniform<u8<1:9>:f16:0, {0.1:3, 7.0}>>
    func.func @main(%x: !q) -> tensor<2xf16> {
      %r = stablehlo.uniform_dequantize %x : (!q) -> tensor<2xf16>
      return %r : tensor<2xf16>
    }"""
    program = compile_mlir(source, stages=True)
    assert program.inputs[0]["dtype"] == "ui8"
    assert compile_mlir(program.stages[0]["ir"]).constants == program.constants


@pytest.mark.parametrize(
    ("element", "message"),
    [
        ("i8:f32", "expected a quantized type"),
        ("i8:f32, -0.5", "scales above 0"),
        ("i8:f32, 0.5:300", "300 does not fit in i8"),
        ("i3:f32, 0.5", "4, 8, 16 or 32 bits"),
        ("i8:f32:0, {0.5, 0.5}", "2 scales do not fit axis 0"),
    ],
)
def test_a_bad_type_is_refused(refusal, element, message):
    [error] = refusal(f"\nfunc.func @main(%x: tensor<3x!quant.uniform<{element}>>) {{ return }}")
    assert error.line == 2 and message in error.message
