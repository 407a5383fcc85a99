import math

import numpy as np
import pytest

# A short sum is written out, so its step becomes a literal: 0 in the first, and 1 in the second.
SUM = """#map = affine_map<(i) -> (i)>
func.func @main(%x: tensor<2x{0}>, %start: tensor<{0}>) -> tensor<{0}> {{
  %r = linalg.generic {{indexing_maps = [#map, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}} ins(%x : tensor<2x{0}>) outs(%start : tensor<{0}>) {{
  ^bb0(%a: {0}, %sum: {0}):
    %index = linalg.index 0 : index
    %step = arith.index_cast %index : index to i32
    {1}
    %next = arith.add{2} %sum, %term : {0}
    linalg.yield %next : {0}
  }} -> tensor<{0}>
  return %r : tensor<{0}>
}}"""
FLOAT_STEP = "%f = arith.sitofp %step : i32 to f32\n"


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("%term = arith.divsi %a, %step : i32", 14),
        ("%term = arith.remui %a, %step : i32", 0),
        (
            """%wide = arith.constant 33 : i32
            %by = arith.muli %step, %wide : i32
            %term = arith.shli %a, %by : i32""",
            21,
        ),
    ],
)
def test_a_literal_divisor_of_zero_or_a_wide_shift_still_makes_a_shader(execute, term, expected):
    assert execute(SUM.format("i32", term, "i"), np.int32([7, 7]), np.int32(0))[0] == expected


@pytest.mark.parametrize(
    "term",
    [
        "%term = math.rsqrt %f : f32",
        """%large = arith.constant 3.0e38 : f32
        %half = arith.mulf %f, %large : f32
        %term = arith.addf %half, %half : f32""",
    ],
)
def test_an_op_on_literals_may_overflow(execute, term):
    source = SUM.format("f32", FLOAT_STEP + term, "f")
    assert execute(source, np.float32([1, 1]), np.float32(0))[0] == math.inf
