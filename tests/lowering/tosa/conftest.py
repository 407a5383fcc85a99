import numpy as np
import pytest

from tests.lowering.tosa.programs import single_op


@pytest.fixture
def check(run):
    """Run one op, and compare its results with arrays, which give their types too."""

    def check(name, operands, *expected, attributes="", tolerance=1e-5):
        arrays = [x for x in operands if isinstance(x, np.ndarray)]
        results = run(single_op(name, operands, expected, attributes), *arrays)
        for result, wanted in zip(results, expected, strict=True):
            if wanted.dtype.kind == "f":
                np.testing.assert_allclose(result, wanted, tolerance, tolerance, strict=True)
            else:
                np.testing.assert_array_equal(result, wanted, strict=True)

    return check
