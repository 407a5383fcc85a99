import pytest

from tests.reader.reading import errors, function_of, read_ops


def with_attribute(text):
    return f'"test.op"() {{value = {text}}} : () -> ()'


def chained(sigil, first, link, count):
    links = [f"{sigil}a{k + 1} = {link.format(f'{sigil}a{k}')}" for k in range(count)]
    return "\n".join([f"{sigil}a0 = {first}", *links])


NESTINGS = {
    "regions": lambda n: function_of("scf.if %c {" * n + "}" * n),
    "lists": lambda n: with_attribute("[" * n + "]" * n),
    "dictionaries": lambda n: with_attribute("{a = " * n + "1" + "}" * n),
    "structs": lambda n: with_attribute("#my.s<a = " * n + "1" + ">" * n),
    "tuples": lambda n: with_attribute("tuple<" * n + ">" * n),
    "parentheses": lambda n: with_attribute(f"affine_map<(d) -> ({'(' * n}d{')' * n})>"),
    "sums": lambda n: with_attribute(f"affine_map<(d) -> (d{' + d' * n})>"),
    "aliases": lambda n: chained("!", "f32", "tuple<{}>", n) + "\n" + with_attribute("1"),
}


@pytest.mark.parametrize("nested", NESTINGS.values(), ids=NESTINGS)
def test_depth(nested):
    assert read_ops(nested(60))
    for depth in (65, 5000):
        assert "max_depth is 64" in errors(nested(depth))[0].message


def test_a_depth_beyond_pythons_stack_is_refused_too():
    assert "max_depth" in errors(NESTINGS["lists"](5000), max_depth=10**6)[0].message


def test_ops():
    source = function_of("math.exp %f : f32\n" * 8)
    assert len(read_ops(source, max_ops=10)) == 10
    assert "max_ops is 9" in errors(source, max_ops=9)[0].message


@pytest.mark.parametrize(
    "source",
    [chained("#", "1", "[{0}, {0}]", 40), function_of("%a:99999999999 = my.op")],
    ids=["aliases that double", "results"],
)
def test_a_short_text_cannot_stand_for_a_vast_program(source):
    assert "max_ops" in errors(source)[0].message


def test_tensor_elements():
    source = with_attribute("dense<0.0> : tensor<10x10xf32>")
    assert read_ops(source, max_work=100)
    assert "max_work is 99" in errors(source, max_work=99)[0].message


@pytest.mark.parametrize("shape", ["1000000000x1000000000", "9" * 5000], ids=["splat", "digits"])
def test_a_vast_tensor(shape):
    source = with_attribute(f"dense<0.0> : tensor<{shape}xf32>")
    assert "max_tensor_elements" in errors(source)[0].message
