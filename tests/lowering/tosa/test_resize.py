import numpy as np
import pytest
from scipy.ndimage import map_coordinates

from tests.lowering.tosa.programs import integers, normal, single_op

# Rows are doubled about the pixels' centres, and columns shrink to three quarters.
PARAMETERS = [[4, 2, 3, 4], [-1, 0], [1, 0]]
ROWS, COLUMNS = (np.arange(6) * 2 - 1) / 4, np.arange(4) * 4 / 3


def sampled(x, rows, columns):
    points = np.meshgrid(0, rows, columns, range(x.shape[3]), indexing="ij")
    return map_coordinates(x.astype(float), points, order=1, mode="nearest")


def test_bilinear_reads_four_pixels(filecheck):
    operands = [normal(1, 3, 5, 2), *PARAMETERS]
    source = single_op("resize", operands, [normal(1, 6, 4, 2)], "mode(BILINEAR)")
    filecheck(source + "\n// CHECK-COUNT-4: core.load\n// CHECK-NOT: core.load", ["lower-to-core"])


def test_bilinear(check):
    x = normal(1, 3, 5, 2)
    wanted = sampled(x, ROWS, COLUMNS).astype(np.float32)
    check("resize", [x, *PARAMETERS], wanted, attributes="{mode = BILINEAR}")
    older = """{mode = "BILINEAR", scale = array<i64: 4, 2, 3, 4>, offset = array<i64: -1, 0>,
        border = array<i64: 1, 0>}"""
    check("resize", [x], wanted, attributes=older)


def test_bilinear_integers_are_scaled_by_the_numerators(check):
    x = integers(np.int8, 1, 3, 5, 2)
    wanted = np.round(12 * sampled(x, ROWS, COLUMNS)).astype(np.int32)
    check("resize", [x, *PARAMETERS], wanted, attributes="mode(BILINEAR)")


@pytest.mark.parametrize("x", [normal(1, 3, 5, 2), integers(np.int8, 1, 3, 5, 2)])
def test_nearest_rounds_halves_up(check, x):
    wanted = x[:, [0, 1, 1, 2, 2]][:, :, [0, 1, 3, 4]]
    check("resize", [x, [2, 1, 3, 4], [0, 0], [0, 0]], wanted, attributes="mode(NEAREST_NEIGHBOR)")
