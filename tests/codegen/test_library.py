import re
from importlib.resources import files

from compiler_bridge.wgsl import library


def defined(text):
    return re.findall(r"^fn (\w+)", text, re.MULTILINE)


def test_a_kernel_gets_each_function_that_it_reaches_once():
    text = library.prelude("let y = tanh_f32(x) + tanh_f32(max(x, z));")
    expected = ["copysign", "is_nan", "keep_nan", "magnitude_bits", "tanh_f32", "tanh_finite"]
    assert sorted(defined(text)) == expected


def test_comments_reach_nothing():
    assert library.prelude("// from erf(x)\nlet y = x + 1.0f;") == ""


def test_enable_lines_come_first():
    text = library.prelude("let y = erf(x); let z = quantize_with_shader_f16(y);")
    assert text.startswith("enable f16;\n")
    assert text.count("enable") == 1


def test_each_function_is_a_paragraph_with_a_name_of_its_own():
    sources = (file for file in files(library).iterdir() if file.name.endswith(".wgsl"))
    names = [name for file in sources for name in defined(file.read_text())]
    assert sorted(names) == sorted(library.functions())
    assert all(text.endswith("\n}") for text in library.functions().values())
