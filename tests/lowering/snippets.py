"""Runs a few lines of MLIR, written with no function around them.

The arguments are %a, %b, %c and so on, and the results %r0, %r1 and so on. The aliases !a and !r0
stand for their types, which come from the arrays: a NumPy scalar is a scalar, an array a tensor.
"""

import string

import numpy as np

DTYPES = {
    "i1": np.bool_,
    "i8": np.int8,
    "ui8": np.uint8,
    "i16": np.int16,
    "i32": np.int32,
    "i64": np.int64,
    "f16": np.float16,
    "f32": np.float32,
    "f64": np.float64,
    "complex<f32>": np.complex64,
}
SPELLINGS = {np.dtype(dtype): name for name, dtype in DTYPES.items()}


def type_of(value):
    element = SPELLINGS[value.dtype]
    if not isinstance(value, np.ndarray):
        return element
    return f"tensor<{''.join(f'{extent}x' for extent in value.shape)}{element}>"


def function(body, inputs, outputs, **types):
    """`types` replaces the type of any argument or result."""
    arguments = dict(zip(string.ascii_lowercase, inputs, strict=False))
    results = {f"r{number}": value for number, value in enumerate(outputs)}
    types = {name: type_of(value) for name, value in (arguments | results).items()} | types
    aliases = "".join(f"!{name} = {type}\n" for name, type in types.items())
    taken = ", ".join(f"%{name}: !{name}" for name in arguments)
    given = ", ".join(f"!{name}" for name in results)
    returned = ", ".join(f"%{name}" for name in results)
    head = f"{aliases}func.func @main({taken}) -> ({given})"
    return f"{head} {{\n{body}\nreturn {returned} : {given}\n}}"


def lines(template, names):
    """One result for each name, put in place of the template's {}."""
    return "\n".join(f"%r{k} = {template.format(name)}" for k, name in enumerate(names))


def assert_same(actual, expected, rtol=1e-5, atol=1e-6):
    assert len(actual) == len(expected)
    for number, (have, want) in enumerate(zip(actual, map(np.asarray, expected), strict=True)):
        assert (have.shape, have.dtype) == (want.shape, want.dtype), f"%r{number}"
        if want.dtype.kind in "fc":
            np.testing.assert_allclose(have, want, rtol, atol, err_msg=f"%r{number}")
        else:
            np.testing.assert_array_equal(have, want, err_msg=f"%r{number}")


def check(run, body, inputs, expected, rtol=1e-5, atol=1e-6, **types):
    actual = run(function(body, inputs, expected, **types), *map(np.asarray, inputs))
    assert_same(actual, expected, rtol, atol)


def whole(*shape, dtype=np.float32):
    """Small whole numbers, on which float arithmetic is exact."""
    return np.random.default_rng([7, *shape]).integers(-4, 5, shape).astype(dtype)


def counting(*shape, dtype=np.int32):
    return np.arange(1, np.prod(shape, dtype=int) + 1).reshape(shape).astype(dtype)


def complaint(refusal, signature, body, **options):
    """The first error in a function of no results. It must point at the body's last op."""
    source = f"func.func @main({signature}) {{\n{body.strip()}\nreturn\n}}"
    first = refusal(source, **options)[0]
    assert "%r" in source.splitlines()[first.line - 1], first
    return first.message
