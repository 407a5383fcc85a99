import numpy as np
import pytest

from tests.lowering.snippets import check

LARGE = 2**40 + 12345


@pytest.mark.parametrize(
    "divisor", ["arith.sitofp %b : i32 to f64", "arith.constant -16777217.0 : f64"]
)
def test_integers_divided_as_f64_are_exact(run, divisor):
    body = f"""
        %x = arith.sitofp %a : i64 to f64
        %y = {divisor}
        %q = arith.divf %x, %y : f64
        %floor = math.floor %q : f64
        %r0 = arith.fptosi %floor : f64 to i64
    """
    a, b = np.int64(2**52 + 12345), np.int32(-16777217)
    check(run, body, [a, b], [a // b])


def test_stablehlo_still_saturates(run):
    body = """
        %x = stablehlo.convert %a : (!a) -> tensor<4xf64>
        %y = stablehlo.convert %b : (!b) -> tensor<4xf64>
        %q = stablehlo.divide %x, %y : tensor<4xf64>
        %floor = stablehlo.floor %q : tensor<4xf64>
        %r0 = stablehlo.convert %floor : (tensor<4xf64>) -> !r0
    """
    a, b = np.int64([LARGE, -LARGE, LARGE, -5]), np.int32([1001, 1001, 3, 0])
    check(run, body, [a, b], [np.int32([LARGE // 1001, -LARGE // 1001, 2**31 - 1, -(2**31)])])
