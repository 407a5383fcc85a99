"""Contractions of f16 and of bytes: on matrix units, by packed dot products, and falling back."""

import itertools

import numpy as np
import pytest

from compiler_bridge import Target, compile_mlir
from tests.schedules.on_dawn import run_on_dawn

MATRIX_UNITS = Target(("shader-f16", "subgroups", "subgroup-matrix"))
HOSTS = {"f16": np.float16, "i8": np.int8, "ui8": np.uint8}


def product(dtype, m, k, n, transposed=(False, False)):
    wide = "f32" if dtype == "f16" else "i32"
    shapes = [s[::-1] if t else s for s, t in zip([(m, k), (k, n)], transposed, strict=True)]
    a, b = (f"tensor<{rows}x{columns}x{dtype}>" for rows, columns in shapes)
    wide_a, wide_b, result = (
        a.replace(dtype, wide),
        b.replace(dtype, wide),
        f"tensor<{m}x{n}x{wide}>",
    )
    source = f"""func.func @main(%a: {a}, %b: {b}) -> {result} {{
      %x = stablehlo.convert %a : ({a}) -> {wide_a}
      %y = stablehlo.convert %b : ({b}) -> {wide_b}
      %r = stablehlo.dot_general %x, %y,
        contracting_dims = [{int(not transposed[0])}] x [{int(transposed[1])}]
        : ({wide_a}, {wide_b}) -> {result}
      %s = stablehlo.negate %r : {result}
      return %s : {result}
    }}"""
    generator = np.random.default_rng(0)
    inputs = [generator.integers(-128, 128, shape).astype(HOSTS[dtype]) for shape in shapes]
    x, y = (each.T if t else each for each, t in zip(inputs, transposed, strict=True))
    return source, inputs, -(x.astype(np.int32) @ y.astype(np.int32))


CASES = {
    **{
        f"odd {t}": product("f16", 67, 45, 43, t)
        for t in itertools.product([False, True], repeat=2)
    },
    "whole": product("f16", 64, 64, 96),
    "bytes": product("i8", 40, 48, 56),
}


@pytest.fixture(scope="module")
def on_dawn():
    return run_on_dawn({name: case[:2] for name, case in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_on_the_matrix_units_that_lavapipe_reports(on_dawn, name):
    [schedule], result = on_dawn[name]
    # Its byte matrices have lines of half a vector, so those fall back.
    assert schedule["kind"] == ("contraction" if name == "bytes" else "matrix units")
    np.testing.assert_array_equal(result, CASES[name][2])


@pytest.mark.parametrize("dtype", HOSTS)
def test_a_stage_with_matrices_compiles_on(dtype):
    options = {"target": MATRIX_UNITS, "program_version": 2}
    program = compile_mlir(product(dtype, 64, 64, 64)[0], stages=True, **options)
    again = compile_mlir(program.stages[-1]["ir"], **options)
    assert "chromium-experimental-subgroup-matrix" in again.features
    assert again.features == program.features


def test_f32_does_not_lose_its_digits_to_matrix_units():
    source = product("f16", 64, 64, 64)[0].replace("f16", "f32")
    assert compile_mlir(source, target=MATRIX_UNITS).features == []


@pytest.mark.parametrize("dtype", ["i8", "ui8"])
@pytest.mark.parametrize(
    ("sizes", "transposed"), [((67, 45, 43), (True, False)), ((40, 128, 48), (False, True))]
)
def test_bytes_are_multiplied_four_at_a_time(anywhere, dtype, sizes, transposed):
    source, inputs, expected = product(dtype, *sizes, transposed)
    assert "8Packed" in compile_mlir(source, program_version=2).kernels[0]["wgsl"]
    np.testing.assert_array_equal(anywhere(source, *inputs, program_version=2)[0], expected)
