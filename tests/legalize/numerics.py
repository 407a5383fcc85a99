"""Inputs, programs and comparisons for the tests of scalar ops."""

import numpy as np

TINY = float(np.finfo(np.float32).tiny)
HUGE = float(np.finfo(np.float32).max)
_MAGNITUDES = [
    0,
    TINY,
    1e-20,
    0.5,
    1 - 2**-24,
    1,
    1 + 2**-23,
    1.5,
    2,
    2.5,
    3,
    49,
    1e20,
    HUGE,
    np.inf,
]
SPECIAL = np.float32([*_MAGNITUDES, np.nan, *np.negative(_MAGNITUDES), -np.nan])


def program(count, inputs, ops):
    """A function of tensors of `count` elements, with a result for each op.

    An op is `(name, dtype of the result, operands)`, and optionally its attributes. Its operands
    are positions among `inputs`, which are dtypes.
    """

    def tensor(dtype):
        return f"tensor<{count}x{dtype}>"

    lines = []
    for k, (name, dtype, operands, *attributes) in enumerate(ops):
        names = ", ".join(f"%a{position}" for position in operands)
        types = ", ".join(tensor(inputs[position]) for position in operands)
        signature = f"({types}) -> {tensor(dtype)}"
        lines.append(f'%r{k} = "{name}"({names}) {{{", ".join(attributes)}}} : {signature}')
    arguments = ", ".join(f"%a{k}: {tensor(dtype)}" for k, dtype in enumerate(inputs))
    results = ", ".join(tensor(op[1]) for op in ops)
    lines.append(f"return {', '.join(f'%r{k}' for k in range(len(ops)))} : {results}")
    return f"func.func @main({arguments}) -> ({results}) {{\n" + "\n".join(lines) + "\n}"


def apply(execute, name, dtype, *arrays, result=None, **options):
    op = (name, result or dtype, range(len(arrays)))
    return execute(program(len(arrays[0]), [dtype] * len(arrays), [op]), *arrays, **options)[0]


def pairs(values):
    return np.repeat(values, len(values)), np.tile(values, len(values))


def sweep(low, high, count=6000, seed=0):
    """Floats of every size, floats spread over an interval, and the special ones."""
    random = np.random.default_rng(seed)
    anywhere = random.choice([-1, 1], count) * 2 ** random.uniform(-126, 127.99, count)
    moderate = random.choice([-1, 1], count) * 2 ** random.uniform(-12, 12, count)
    return np.float32(
        np.concatenate([SPECIAL, anywhere, moderate, random.uniform(low, high, count)])
    )


def exactly(function, *arrays):
    """`function` in double precision."""
    with np.errstate(all="ignore"):
        return function(*(array.astype(np.result_type(array, np.float64)) for array in arrays))


def ulps(actual, exact, scale=0.0):
    """The error in units of the last place of `exact`, or of `scale` if that is larger.

    A wrong NaN, infinity or sign of zero is an infinite error. A subnormal may be flushed.
    """
    with np.errstate(all="ignore"):
        nearest = exact.astype(np.float32)
        size = np.clip(np.fmax(np.abs(exact), scale), TINY, HUGE)
        error = np.abs(actual - exact) / 2 ** (np.floor(np.log2(size)) - 23)
    error[np.isnan(error)] = np.inf
    error[(actual == nearest) | (np.isnan(actual) & np.isnan(exact))] = 0
    error[(np.abs(exact) < TINY * 1.00001) & (actual == 0)] = 0
    error[(exact == 0) & (actual == 0) & (np.signbit(exact) != np.signbit(actual))] = np.inf
    return error


def assert_within(bound, error, actual, exact, *inputs):
    worst = np.argsort(-error)[: min(8, np.count_nonzero(error > bound))]
    lines = [
        f"{[x[k].item() for x in inputs]} gave {actual[k]!s}, not {exact[k]}: {error[k]:.1f} ulps"
        for k in worst
    ]
    assert not lines, f"{np.count_nonzero(error > bound)} beyond {bound} ulps:\n" + "\n".join(lines)


def assert_same(actual, expected, *inputs, name=""):
    """Equal, in the sign of zero too. Any NaN is as good as another."""
    expected = np.asarray(expected)
    with np.errstate(invalid="ignore"):
        wrong = actual != expected
    if actual.dtype.kind == "f":
        wrong |= np.signbit(actual) != np.signbit(expected)
        wrong &= ~(np.isnan(actual) & np.isnan(expected))
    lines = [
        f"{[x[k].item() for x in inputs]} gave {actual[k]}, not {expected[k]}"
        for k in np.flatnonzero(wrong)[:8]
    ]
    assert not lines, f"{name}: {np.count_nonzero(wrong)} differ:\n" + "\n".join(lines)
