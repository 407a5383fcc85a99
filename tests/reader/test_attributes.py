import math
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from tests.reader.reading import errors, read_attribute, read_ops


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-7", -7),
        ("0x10 : i32", 16),
        ("4294967295 : i32", -1),
        ("4294967295 : ui32", 4294967295),
        ("0.1 : f32", float(np.float32(0.1))),
        ("1e3 : f64", 1000.0),
        ("0xFF800000 : f32", -math.inf),
        ("0x7C00 : f16", math.inf),
        ("0x3F80 : bf16", 1.0),
        (r'"a\n\22\C3\A9é"', 'a\n"éé'),
        ('@"odd name"', "odd name"),
        ("array<i1: true, false>", [True, False]),
        ("array<f32: -1.5>", [-1.5]),
        ("array<i64>", []),
        ('{flag, "a b" = [1, [2]]}', {"flag": True, "a b": [1, [2]]}),
        ("#my.struct<dims = [0, 1], size = 2>", {"dims": [0, 1], "size": 2}),
        ("#my<kind WORD>", "WORD"),
        ('#my.odd<[{"x"}, (i)->(j)]>', '[{"x"}, (i)->(j)]'),
    ],
)
def test_plain_values(text, value):
    assert read_attribute(text) == value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("dense<0xFF800000> : tensor<2xf32>", [-math.inf] * 2),
        ("dense<[0xFFF0000000000000, 1.5]> : tensor<2xf64>", [-math.inf, 1.5]),
        ("dense<[1.0e+39, 65520.0]> : tensor<2xf16>", [math.inf] * 2),
        ("dense<[1.0e+39, 3]> : tensor<2xf32>", [math.inf, 3.0]),
        ("dense<[1.00390625, 0xC000]> : tensor<2xbf16>", [1.0, -2.0]),
        ("dense<[200, -128]> : tensor<2xi8>", [-56, -128]),
        ("dense<18446744073709551615> : tensor<ui64>", [2**64 - 1]),
        ("dense<[[true], [false]]> : tensor<2x1xi1>", [1, 0]),
        ("dense<(1.0, 0xBF800000)> : tensor<2xcomplex<f32>>", [1 - 1j] * 2),
        ("dense<[(1.0,2.0), (3.0,4.0)]> : tensor<2xcomplex<f64>>", [1 + 2j, 3 + 4j]),
        ("dense<[1, // one > none: é\n 2]> : tensor<2xindex>", [1, 2]),
        ("dense<> : tensor<0x2xf32>", []),
        ("dense<[[], []]> : tensor<2x0xf32>", []),
        ("dense<1.0> : tensor<0xf32>", []),
        ('dense< "0x0100FFFF" > : tensor<2xi16>', [1, -1]),
        ('dense<"0x0000C03F"> : tensor<3xf32>', [1.5] * 3),
        ('dense<"0x0502"> : tensor<10xi1>', [1, 0, 1, 0, 0, 0, 0, 0, 0, 1]),
        ('dense<"0x010001"> : tensor<3xi1>', [1, 0, 1]),
        ('dense<"0xFF"> : tensor<20xi1>', [1] * 20),
    ],
)
def test_dense_elements(text, values):
    assert read_attribute(text).values() == values


def test_the_bits_of_zeros_and_nans_are_kept():
    dense = read_attribute("dense<[-0.0, 0xFFC00001]> : tensor<2xf32>")
    assert struct.unpack("<2I", dense.data) == (0x80000000, 0xFFC00001)
    assert math.copysign(1, read_attribute("-0.0 : f32")) == -1


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([("f2", "f16"), ("f4", "f32"), ("i1", "i8"), ("u8", "ui64")]))
def test_dense_elements_match_numpy(data, dtypes):
    elements = arrays.from_dtype(np.dtype(dtypes[0])).filter(math.isfinite)
    array = data.draw(arrays.arrays(dtypes[0], arrays.array_shapes(), elements=elements))
    type = f"tensor<{'x'.join(map(str, array.shape))}x{dtypes[1]}>"
    for literal in (array.tolist(), f'"0x{array.tobytes().hex()}"'):
        assert read_attribute(f"dense<{literal}> : {type}").data == array.tobytes()


def test_a_list_longer_than_one_chunk():
    array = np.arange(300_000, dtype=np.int32)
    assert read_attribute(f"dense<{array.tolist()}> : tensor<300000xi32>").data == array.tobytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dense<[1, 2, 3]> : tensor<2xi32>", "has 3 elements, but its type has 2"),
        ("dense<[1, 2, 3, 4]> : tensor<2x2xi32>", "brackets do not match"),
        ("dense<[[1, 2, 3], [4]]> : tensor<2x2xi32>", "brackets do not match"),
        ("dense<[1]2> : tensor<1xi32>", "expected a number"),
        ("dense<1, 2> : tensor<2xi32>", "written in brackets"),
        ("dense<1.5> : tensor<i32>", "expected an integer"),
        ("dense<256> : tensor<i8>", "does not fit in i8"),
        ("dense<-1> : tensor<ui8>", "does not fit in ui8"),
        ("dense<0x1FF800000> : tensor<f32>", "not the bits of an f32"),
        ("dense<1.0> : tensor<complex<f32>>", "(real, imaginary)"),
        ("dense<1.0> : tensor<?xf32>", "known sizes"),
        ('dense<"0x000000"> : tensor<2xf32>', "has 3 bytes, but its type takes 8"),
        ('dense<"0x0G"> : tensor<i8>', "hexadecimal digits"),
        ("1.0 : tensor<f32>", "write dense<1.0>"),
        ("sparse<[[0]], [1]> : tensor<2xi8>", "write dense<...>"),
        ("affine_map<(d) -> (d mod 0)>", "cannot divide by 0"),
        ("affine_map<(d) -> (e)>", "this map's dimensions"),
        ("#missing", "#missing is not defined"),
        ("{a = 1, a = 2}", "given twice"),
        ("9" * 5000, "too many digits"),
    ],
    ids=lambda text: text[:40],
)
def test_wrong_attributes(text, message):
    (error,) = errors(f'\n"test.op"() {{value = {text}}} : () -> ()')
    assert message in error.message
    assert error.line == 2


def test_affine_maps_keep_precedence():
    text = "affine_map<(i, j)[n] -> (2 * i - j - 1, -i floordiv 2, (i + j) * n mod 5, j ceildiv n)>"
    assert read_attribute("#m", prefix=f"#m = {text}").eval([3, 4], [3]) == (1, -2, 1, 2)


def weights(section, type="tensor<2xf32>"):
    return f'"test.op"() {{value = dense_resource<w.0> : {type}}} : () -> ()\n{section}'


def section_of(digits):
    blobs = f'other: "0x", w.0: "0x04000000{digits}"'
    return f"{{-# dialect_resources: {{ builtin: {{ {blobs} }} }} #-}}"


def test_a_resource_is_read_from_after_the_module():
    dense = read_ops(weights(section_of("0000803F00000040")))[0].attrs["value"]
    assert (dense.resource, dense.values()) == ("w.0", [1.0, 2.0])


@pytest.mark.parametrize("section", ["", "{-#\n#-}", "// " + section_of("0" * 16)])
def test_a_missing_resource_is_a_hole_whatever_was_read_before(section):
    read_ops(weights(section_of("0" * 16)))
    dense = read_ops(weights(section))[0].attrs["value"]
    assert (dense.resource, dense.data) == ("w.0", None)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        (section_of("0000803F"), "has 4 bytes, but this type takes 8"),
        (section_of("0" * 16)[:-12], "the text ends within the resource w.0"),
        (section_of("0" * 16) * 2, "is already defined"),
    ],
)
def test_damaged_resources(section, message):
    assert message in errors(weights(section))[0].message
