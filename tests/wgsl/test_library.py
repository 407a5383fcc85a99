import re
from importlib.resources import files

from compiler_bridge.wgsl import library


def defined(text):
    return re.findall(r"^fn (\w+)", text, re.MULTILINE)


def test_a_kernel_gets_each_function_that_it_reaches_once():
    text = "\n".join(library.reached(["tanh_f32", "is_nan"]).functions)
    expected = ["copysign", "is_nan", "keep_nan", "magnitude_bits", "tanh_f32", "tanh_finite"]
    assert sorted(defined(text)) == expected


def test_a_function_brings_the_extension_that_it_needs():
    reached = library.reached(["erf", "quantize_with_shader_f16"])
    assert reached.extensions == ["f16"]
    assert not any("enable" in text for text in reached.functions)


def test_each_function_is_a_paragraph_with_a_name_of_its_own():
    sources = (file for file in files(library).iterdir() if file.name.endswith(".wgsl"))
    names = [name for file in sources for name in defined(file.read_text())]
    assert sorted(names) == sorted(library.functions())
    assert all(text.endswith("\n}") for text in library.functions().values())
