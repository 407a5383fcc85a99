import numpy as np
import pytest

from tests.lowering.snippets import check, complaint, lines

Z, W = np.complex64(0.6 - 1.2j), np.complex64(-1.5 + 0.25j)
UNARY = {
    **{name: getattr(np, name) for name in ("conj", "sqrt", "exp", "expm1", "log", "log1p")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "tanh", "abs", "angle")},
    "neg": np.negative,
    "sign": lambda z: z / abs(z),
    "rsqrt": lambda z: 1 / np.sqrt(z),
    "re": np.real,
    "im": np.imag,
}


@pytest.mark.parametrize("z", [Z, W])
def test_functions_of_one_number(run, z):
    check(run, lines("complex.{} %a : !a", UNARY), [z], [f(z) for f in UNARY.values()], rtol=1e-4)


def test_functions_of_two_numbers(run):
    cases = {"add": Z + W, "sub": Z - W, "mul": Z * W, "div": Z / W, "pow": Z**W}
    cases |= {"atan2": -1j * np.log((W + 1j * Z) / np.sqrt(W * W + Z * Z))}
    cases |= {"eq": np.False_, "neq": np.True_}
    check(run, lines("complex.{} %a, %b : !a", cases), [Z, W], list(cases.values()), rtol=1e-4)


def test_construction_and_bits(run):
    body = """
        %r0 = complex.create %a, %b : !r0
        %r1 = complex.bitcast %r0 : !r0 to i64
        %r2 = complex.bitcast %r1 : i64 to !r0
        %r3 = complex.constant [1.5 : f32, -2.0 : f32] : !r0
        %r4 = complex.powi %r0, %c : !r0, i32
    """
    expected = [Z, Z.view(np.int64), Z, np.complex64(1.5 - 2j), Z**3]
    check(run, body, [Z.real, Z.imag, np.int32(3)], expected, rtol=1e-4)


def test_a_bitcast_is_made_of_the_parts(filecheck):
    source = """
    // CHECK-DAG: complex.re
    // CHECK-DAG: complex.im
    // CHECK: arith.ori
    func.func @main(%a: complex<f32>) -> i64 {
      %0 = complex.bitcast %a : complex<f32> to i64
      return %0 : i64
    }
    """
    filecheck(source, ["lower-to-core"])


def test_real_operands_are_refused(refusal):
    assert "expected complex" in complaint(refusal, "%a: f32", "%r = complex.exp %a : f32")
