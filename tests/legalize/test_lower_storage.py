"""Packed buffers: every bit pattern survives, and threads that share a word do not race."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir

TYPES = {"i1": np.bool_, "i8": np.int8, "i16": np.int16, "f16": np.float16}


def numbers(count, dtype):
    return (
        np.random.default_rng(count)
        .integers(0, 2 if dtype == "i1" else 99, count)
        .astype(TYPES[dtype])
    )


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", [(1, 1), (7, 9), (257, 259), (256, 272)], ids=str)
def test_a_transpose_stores_neighbours_from_different_threads(execute, dtype, shape):
    given, result = (f"tensor<{m}x{n}x{dtype}>" for m, n in (shape, shape[::-1]))
    source = f"""func.func @main(%x: {given}) -> {result} {{
      %r = stablehlo.transpose %x, dims = [1, 0] : ({given}) -> {result}
      return %r : {result}
    }}"""
    x = numbers(shape[0] * shape[1], dtype).reshape(shape)
    np.testing.assert_array_equal(execute(source, x, program_version=2)[0], x.T)


@pytest.mark.parametrize("dtype", TYPES)
def test_a_scatter_changes_its_own_elements_alone(anywhere, dtype):
    source = f"""func.func @main(%x: tensor<9001x{dtype}>, %i: tensor<5000x1xi32>,
        %new: tensor<5000x{dtype}>) -> tensor<9001x{dtype}> {{
      %r = "stablehlo.scatter"(%x, %i, %new) ({{
      ^bb0(%a: tensor<{dtype}>, %b: tensor<{dtype}>):
        stablehlo.return %b : tensor<{dtype}>
      }}) {{unique_indices = true, scatter_dimension_numbers = #stablehlo.scatter<
        inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}
        : (tensor<9001x{dtype}>, tensor<5000x1xi32>, tensor<5000x{dtype}>) -> tensor<9001x{dtype}>
      return %r : tensor<9001x{dtype}>
    }}"""
    x, new = numbers(9001, dtype), numbers(5000, dtype)
    places = np.random.default_rng(0).permutation(9001)[:5000].astype(np.int32)
    [result] = anywhere(source, x, places[:, None], new, program_version=2)
    x[places] = new
    np.testing.assert_array_equal(result, x)


def test_every_f16_is_loaded_and_stored_as_it_is(anywhere):
    source = """func.func @main(%x: tensor<65536xf16>) -> (tensor<65536xf32>, tensor<65536xf16>) {
      %wide = arith.extf %x : tensor<65536xf16> to tensor<65536xf32>
      %back = stablehlo.reverse %x, dims = [0] : tensor<65536xf16>
      return %wide, %back : tensor<65536xf32>, tensor<65536xf16>
    }"""
    x = np.arange(65536, dtype=np.uint16).view(np.float16)
    wide, back = anywhere(source, x, program_version=2)
    np.testing.assert_array_equal(wide, x.astype(np.float32))
    np.testing.assert_array_equal(back, x[::-1])


def test_a_nan_with_a_low_payload_is_still_nan_in_f16(anywhere):
    source = """func.func @main(%x: tensor<4xf32>) -> tensor<4xf16> {
      %y = arith.truncf %x : tensor<4xf32> to tensor<4xf16>
      return %y : tensor<4xf16>
    }"""
    x = np.uint32([0x7F800001, 0x3F800000, 0x7F000000, 0xFF800000]).view(np.float32)
    [y] = anywhere(source, x, program_version=2)
    np.testing.assert_array_equal(y, np.float16([np.nan, 1, np.inf, -np.inf]))


def test_results_of_two_widths_end_within_their_buffers(execute):
    source = """func.func @main(%x: tensor<65541xf32>) -> (tensor<65541xf32>, tensor<65541xi8>) {
      %y = arith.addf %x, %x : tensor<65541xf32>
      %z = arith.fptosi %y : tensor<65541xf32> to tensor<65541xi8>
      return %y, %z : tensor<65541xf32>, tensor<65541xi8>
    }"""
    x = np.arange(65541, dtype=np.float32) % 50
    assert "atomic" not in compile_mlir(source, program_version=2).kernels[0]["wgsl"]
    for result in execute(source, x, program_version=2):
        np.testing.assert_array_equal(result, 2 * x)
