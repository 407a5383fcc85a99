"""Fixtures that wrap a few lines of MLIR in a function whose types come from NumPy arrays.

The arguments are `%a`, `%b`, ... and the results `%r`, `%s`, ...; `$a` is the type of `%a`.
"""

from string import Template

import numpy as np
import pytest


def element_type(dtype):
    bits = dtype.itemsize * 8
    names = {"b": "i1", "i": f"i{bits}", "u": f"ui{bits}", "f": f"f{bits}"}
    return names.get(dtype.kind, f"complex<f{bits // 2}>")


def tensor_type(array):
    return f"tensor<{'x'.join([*map(str, array.shape), element_type(array.dtype)])}>"


def function(body, inputs, outputs, after=""):
    arguments = dict(zip("abcdefgh", inputs, strict=False))
    results = dict(zip("rstuvwxyz", outputs, strict=False))
    signature = ", ".join(f"%{name}: {type}" for name, type in arguments.items())
    types = ", ".join(results.values())
    return (
        f"func.func @main({signature}) -> ({types}) {{\n"
        f"{Template(body).substitute(arguments | results)}\n"
        f"return {', '.join(f'%{name}' for name in results)} : {types}\n}}\n{after}"
    )


@pytest.fixture
def gives(run):
    """Asserts what a body computes: exactly, or for floats to within `tolerance`."""

    def check(body, inputs, expected, tolerance=0.0, after=""):
        inputs, expected = [list(map(np.asarray, arrays)) for arrays in (inputs, expected)]
        source = function(body, map(tensor_type, inputs), map(tensor_type, expected), after)
        for got, wanted in zip(run(source, *inputs), expected, strict=True):
            if tolerance and wanted.dtype.kind in "fc":
                np.testing.assert_allclose(got, wanted, tolerance, tolerance, strict=True)
            else:
                np.testing.assert_array_equal(got, wanted, strict=True)

    return check


@pytest.fixture
def refuses(refusal):
    """Asserts that a body's first line is refused with these words. Types are like "2x3xf32"."""

    def check(body, inputs, outputs, words):
        types = [[f"tensor<{type}>" for type in side.split()] for side in (inputs, outputs)]
        (diagnostic,) = refusal(function(body.strip(), *types))
        assert words in diagnostic.message
        assert diagnostic.line == 2

    return check


@pytest.fixture
def whole():
    """Seeded small whole numbers, whose sums and products are exact in any type."""
    generator = np.random.default_rng(0)
    return lambda *shape, dtype=np.float32: generator.integers(-4, 5, shape).astype(dtype)
