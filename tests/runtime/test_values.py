import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from compiler_bridge.runtime import ArgumentError
from compiler_bridge.runtime.elements import HOST_DTYPES
from compiler_bridge.values import format_value, parse_arguments, parse_value
from tests.runtime.engines import decode, encode, to_base64
from tests.runtime.value_cases import READ, REFUSED

IN_PAGE = """([text, declared, given]) => {
  const files = new Map(Object.entries(given).map(([k, v]) => [k, Uint8Array.fromBase64(v)]));
  try {
    return formatValue(parseValue(text, declared ?? undefined, files));
  } catch (error) {
    if (error instanceof ValueError) return error.message;
    throw error;
  }
}"""


def declared_type(name):
    *extents, dtype = name.replace("index", "INDEX").split("x")
    return {"shape": [None if n == "?" else int(n) for n in extents], "dtype": dtype.lower()}


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.fixture(params=["python", "page"])
def echo(request, tmp_path, monkeypatch):
    """Parses a value and prints it, or gives the error's message."""

    def in_python(text, declared, files):
        monkeypatch.chdir(tmp_path)
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        try:
            array = parse_value(text, declared)
        except ArgumentError as error:
            return str(error)
        names = [declared["dtype"]] if declared else [d for d in HOST_DTYPES if d in text]
        fitting = [name for name in names if HOST_DTYPES[name] == array.dtype]
        return format_value(array, fitting[0])

    def in_page(text, declared, files):
        given = {name: to_base64(data) for name, data in files.items()}
        return request.getfixturevalue("chromium_page").evaluate(IN_PAGE, [text, declared, given])

    parse = in_python if request.param == "python" else in_page
    return lambda text, name, files=None: parse(text, name and declared_type(name), files or {})


def test_the_shared_table(echo):
    assert [(text, name, echo(text, name)) for text, name, _ in READ + REFUSED] == READ + REFUSED


def test_files(echo):
    matrix = np.arange(6, dtype=np.float32).reshape(2, 3)
    files = {
        "x.npy": saved(matrix),
        "odd.npy": saved(np.asfortranarray(matrix).astype(">f4")),
        "cut.npy": saved(matrix)[:-1],
        "text.npy": saved(np.array(["a"])),
        "long.npy": saved(np.int64([4])),
        "pi.npy": saved(np.float32(3.14159)),
        "x.bin": matrix.tobytes(),
    }
    for text in ("@x.npy", "@odd.npy", "2x3xf32=@x.npy", "2x3xf32=@x.bin"):
        assert echo(text, "?x3xf32", files) == "2x3xf32=[0 1 2][3 4 5]"
    assert echo("@long.npy", "1xindex", files) == "1xindex=4"
    assert echo("@pi.npy", "bf16", files) == "bf16=3.14"
    assert echo("@x.npy", "2x3xi32", files) == "expected 2x3xi32, but got 2x3xf32"
    assert echo("@x.bin", "5xf32", files) == "'x.bin' has 24 bytes, but 5xf32 takes 20"
    assert echo("@text.npy", "f32", files) == "a .npy file must hold numbers, not 'U1'"
    assert ".npy" in echo("@cut.npy", "2x3xf32", files)


@pytest.mark.parametrize("dtype", HOST_DTYPES)
def test_made_up_values_and_npy_files_are_the_same_in_both(page, dtype):
    for text in (f"3x1000x{dtype}=random(123456789)", f"3000x{dtype}=iota", f"{dtype}=1"):
        array = parse_value(text)
        assert_array_equal(
            decode(page.evaluate("t => encode(parseValue(t))", text)), array, strict=True
        )
        written = page.evaluate("t => writeNpy(parseValue(t)).toBase64()", text)
        file = io.BytesIO(decode({"base64": written, "dtype": "ui8", "shape": [-1]}).tobytes())
        assert_array_equal(np.load(file), array, strict=True)


@pytest.mark.parametrize("dtype", ["f16", "bf16", "f32", "f64"])
def test_floats_print_alike_and_read_back_the_same(page, dtype):
    host = HOST_DTYPES[dtype]
    array = np.frombuffer(np.random.default_rng(0).bytes(1000 * host.itemsize), host)
    if dtype == "bf16":
        array = (array.view(np.uint32) & 0xFFFF0000).view(host)
    text = format_value(array, dtype)
    assert page.evaluate("t => formatValue(decode(t))", encode(array, dtype)) == text
    assert_array_equal(parse_value(text), array, strict=True)


def test_random_is_uniform():
    floats, integers = parse_value("20000xf32=random"), parse_value("20000xi32=random")
    assert np.histogram(floats, 10, (-1, 1))[0] == pytest.approx([2000] * 10, rel=0.1)
    assert floats.max() < 1 and set(integers) == set(range(100))


def test_arguments_are_seeded_by_position_and_named_in_errors(page):
    inputs = [{"name": name, "dtype": "f32", "shape": []} for name in "ab"]
    script = """([texts, inputs]) => {
      try { return shown(parseArguments(texts, { name: "f", inputs })); }
      catch (error) { return error.message; }
    }"""
    wanted = [format_value(parse_value(f"f32=random({seed})"), "f32") for seed in (0, 1)]
    assert [format_value(x, "f32") for x in parse_arguments(["random"] * 2, "f", inputs)] == wanted
    assert page.evaluate(script, [["random"] * 2, inputs]) == wanted
    for texts, message in [
        (["1"], "@f takes 2 arguments (f32, f32), but got 1"),
        (["1", "x"], "argument 2 (b): 'x' is not a number"),
    ]:
        with pytest.raises(ArgumentError) as raised:
            parse_arguments(texts, "f", inputs)
        assert str(raised.value) == page.evaluate(script, [texts, inputs]) == message


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_the_page_reads_npz(page, save):
    file = io.BytesIO()
    save(file, in0=np.int8([1, -2]), out0=np.float32(1.5))
    script = (
        "text => [...readNpz(Uint8Array.fromBase64(text))].map(([k, v]) => [k, formatValue(v)])"
    )
    wanted = [["in0", "2xi8=1 -2"], ["out0", "f32=1.5"]]
    assert page.evaluate(script, to_base64(file.getvalue())) == wanted
