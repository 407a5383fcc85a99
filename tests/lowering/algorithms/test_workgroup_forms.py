"""The forms that large tensors take, against NumPy and against the plain forms of level 0."""

import itertools

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from tests.lowering.snippets import SPELLINGS, assert_same, function

RANDOM = np.random.default_rng(1)
SPECIAL = [np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0]


def by_turns(names, cases):
    """Runs each case on wgpu and in one browser. The browsers take turns, since they build these
    long shaders slowly; so give each form two cases in a row."""
    browsers = itertools.cycle(["firefox", "chromium"])
    rows = [(engine, *case) for case in cases for engine in ("wgpu", next(browsers))]
    return pytest.mark.parametrize(("anywhere", *names), rows, indirect=["anywhere"])


def numbers(shape, dtype, distinct=1000):
    x = RANDOM.integers(-distinct, distinct, shape)
    if np.dtype(dtype).kind == "f":
        return (x / 8).astype(dtype)
    return (x * (np.iinfo(dtype).max // distinct or 1)).astype(dtype)


def opened(x, *axes):
    extents = ["?" if axis in axes else str(n) for axis, n in enumerate(x.shape)]
    return f"tensor<{'x'.join(extents)}x{SPELLINGS[x.dtype]}>"


def uses(source, label):
    return any(kernel["name"].startswith(label) for kernel in compile_mlir(source).kernels)


def region(name, dtype):
    return f"""({{ ^bb0(%old: tensor<{dtype}>, %new: tensor<{dtype}>):
      {f"%both = stablehlo.{name} %old, %new : tensor<{dtype}>" if name else ""}
      stablehlo.return {"%both" if name else "%new"} : tensor<{dtype}> }})"""


@by_turns(
    ("shape", "axis", "backwards", "dtype", "open_axes"),
    [
        ((20_011,), 0, False, np.int32, ()),
        ((8192,), 0, True, np.float32, ()),
        ((301, 21), 1, True, np.int8, ()),
        ((3, 1001, 5), 1, False, np.int64, ()),
        ((700, 37), 0, True, np.float32, (1,)),
        ((3, 2500), 1, False, np.float32, (1,)),
    ],
)
def test_a_scan(anywhere, shape, axis, backwards, dtype, open_axes):
    x, width = numbers(shape, dtype, 20), 2**30 if axis in open_axes else shape[axis]
    sizes = [width if k == axis else 1 for k in range(len(shape))]
    padding = [[0, n - 1] if backwards else [n - 1, 0] for n in sizes]
    body = f"""%r0 = "stablehlo.reduce_window"(%a, %b) {region("add", SPELLINGS[x.dtype])} {{
      window_dimensions = array<i64: {str(sizes)[1:-1]}>,
      padding = dense<{padding}> : tensor<{len(shape)}x2xi64>}} : (!a, !b) -> !r0"""
    start, type = np.array(3, dtype), opened(x, *open_axes)
    source = function(body, [x, start], [x], a=type, r0=type)
    flip = (lambda y: np.flip(y, axis)) if backwards else (lambda y: y)
    assert uses(source, "scan") and not uses(source, "loop")
    assert_same(anywhere(source, x, start), [flip(np.cumsum(flip(x), axis, dtype)) + start], 0, 0)


def sort(operands, axis, compare, open_axes=()):
    """`compare` makes %c from %x0 and %y0, %x1 and %y1, and so on."""
    names = "abc"[: len(operands)]
    scalars = [f"tensor<{SPELLINGS[x.dtype]}>" for x in operands]
    arguments = ", ".join(f"%x{k}: {type}, %y{k}: {type}" for k, type in enumerate(scalars))
    results, types = ", ".join(f"%r{k}" for k in range(len(names))), "!" + ", !".join(names)
    body = f"""{results} = "stablehlo.sort"(%{", %".join(names)}) ({{
    ^bb0({arguments}):
      {compare.format(*(f": ({type}, {type}) -> tensor<i1>" for type in scalars))}
      stablehlo.return %c : tensor<i1>
    }}) {{dimension = {axis}}} : ({types}) -> ({types})"""
    body = body.replace("%c ", "%before ")
    shapes = [opened(x, *open_axes) for x in operands]
    given = dict(zip(names, shapes, strict=True)) | {f"r{k}": x for k, x in enumerate(shapes)}
    return function(body, operands, operands, **given)


@by_turns(
    ("shape", "axis", "dtype", "direction", "open_axes", "label"),
    [
        ((9001,), 0, np.float32, "LT", (), "radix"),
        ((3, 2049), 1, np.int8, "GT", (), "radix"),
        ((1500, 2), 0, np.int64, "LT", (0,), "radix"),
        ((77, 33), 1, np.float32, "GT", (), "bitonic"),
        ((2048, 3), 0, np.int32, "LT", (1,), "bitonic"),
        ((5, 700), 1, np.float16, "LT", (), "bitonic"),
    ],
)
def test_a_sort_is_stable(anywhere, shape, axis, dtype, direction, open_axes, label):
    keys, payload = numbers(shape, dtype), np.arange(np.prod(shape), dtype=np.int32).reshape(shape)
    if keys.dtype.kind == "f":
        keys.flat[:600:100] = SPECIAL
    compare = f"%c = stablehlo.compare {direction}, %x0, %y0 {{0}}"
    source = sort([keys, payload], axis, compare, open_axes)
    ranks = np.unique(keys, return_inverse=True)[1].reshape(shape)
    order = np.argsort(ranks if direction == "LT" else -ranks, axis, kind="stable")
    expected = [np.take_along_axis(x, order, axis) for x in (keys, payload)]
    assert uses(source, label)
    assert_same(anywhere(source, keys, payload), expected, 0, 0)


@pytest.mark.parametrize(
    ("compare", "has_keys"),
    [
        (
            """%lt = stablehlo.compare LT, %x0, %y0 {0}
            %eq = stablehlo.compare EQ, %x0, %y0 {0}
            %rest = stablehlo.compare GT, %x1, %y1 {1}
            %tie = stablehlo.and %eq, %rest : tensor<i1>
            %c = stablehlo.or %lt, %tie : tensor<i1>""",
            True,
        ),
        (
            """%p = stablehlo.abs %x1 : tensor<i16>
            %q = stablehlo.abs %y1 : tensor<i16>
            %c = stablehlo.compare LT, %q, %p {1}""",
            True,
        ),
        (
            """%p = stablehlo.subtract %x0, %y0 : tensor<i32>
            %q = stablehlo.subtract %y0, %x0 : tensor<i32>
            %c = stablehlo.compare LT, %p, %q {0}""",
            False,
        ),
    ],
)
def test_a_comparator_gives_what_it_gives_at_level_0(run, compare, has_keys):
    operands = [RANDOM.integers(-9, 9, 2500, np.int32), numbers(2500, np.int16)]
    source = sort(operands, 0, compare)
    assert uses(source, "radix") == has_keys
    assert_same(run(source, *operands), run(source, *operands, opt_level=0))


@by_turns(
    ("shape", "k", "open_axes"),
    [
        ((3, 9001), 50, ()),
        ((99, 100), 1, (0,)),
        ((2, 5000), 7, (1,)),
        ((1, 3000), 600, ()),
        ((2, 40_001), 600, ()),
        ((400, 2700), 3, (0,)),
    ],
)
def test_top_k(anywhere, shape, k, open_axes):
    x = numbers(shape, np.float32)
    order = np.argsort(-x, 1, kind="stable")[:, :k].astype(np.int32)
    expected = [np.take_along_axis(x, order, 1), order]
    types = {f"r{n}": opened(y, *set(open_axes) - {1}) for n, y in enumerate(expected)}
    body = f"%r0, %r1 = chlo.top_k(%a, k = {k}) : !a -> (!r0, !r1)"
    source = function(body, [x], expected, a=opened(x, *open_axes), **types)
    assert uses(source, "bitonic" if k < 600 else "radix")
    assert_same(anywhere(source, x), expected, 0, 0)


@by_turns(
    ("name", "dtype", "rows", "width", "is_open", "label"),
    [
        ("add", np.int32, 77, 1, False, "atomic"),
        ("add", np.int8, 5000, 3, True, "atomic"),
        ("minimum", np.int16, 300, 3, False, "atomic"),
        ("maximum", np.float32, 300, 2, False, "atomic"),
        ("minimum", np.float32, 5000, 1, False, "atomic"),
        (None, np.float32, 300, 3, True, "atomic"),
        ("add", np.float32, 300, 5, False, "segmented"),
        ("add", np.int64, 256, 1, True, "segmented"),
    ],
)
def test_a_scatter(anywhere, name, dtype, rows, width, is_open, label):
    table, updates = numbers((rows, width), dtype, 50), numbers((3001, width), dtype, 50)
    indices = RANDOM.integers(-3, rows + 3, (3001, 1), np.int32)
    indices[::3] = 5
    if updates.dtype.kind == "f":
        updates.flat[100:700:100] = SPECIAL
    body = f"""%r0 = "stablehlo.scatter"(%a, %b, %c) {region(name, SPELLINGS[table.dtype])}
      {{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1],
        inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}
      : (!a, !b, !c) -> !r0"""
    types = {"b": opened(indices, 0), "c": opened(updates, 0)} if is_open else {}
    source = function(body, [table, indices, updates], [table], **types)
    expected, kept = table.copy(), (indices[:, 0] >= 0) & (indices[:, 0] < rows)
    with np.errstate(invalid="ignore"):
        if name:
            getattr(np, name).at(expected, indices[kept, 0], updates[kept])
        else:
            expected[indices[kept, 0]] = updates[kept]
    assert uses(source, label)
    assert_same(anywhere(source, table, indices, updates), [expected], 0, 0)


@by_turns(
    ("shape", "rank", "kind", "open_axes"),
    [
        ((3, 2048), 1, "FFT", ()),
        ((1, 6000), 1, "IFFT", ()),
        ((37, 273), 1, "FFT", (0,)),
        ((1024, 6), 2, "IFFT", ()),
        ((3, 1009), 1, "FFT", ()),
    ],
)
def test_a_transform(anywhere, shape, rank, kind, open_axes):
    x = (RANDOM.normal(size=shape) + 1j * RANDOM.normal(size=shape)).astype(np.complex64)
    body = f"%r0 = stablehlo.fft %a, type = {kind}, length = {list(shape[-rank:])} : (!a) -> !r0"
    source = function(body, [x], [x], a=opened(x, *open_axes), r0=opened(x, *open_axes))
    transform = np.fft.fftn if kind == "FFT" else np.fft.ifftn
    expected = transform(x.astype(np.complex128), axes=range(-rank, 0)).astype(np.complex64)
    assert uses(source, "fft")
    assert_same(anywhere(source, x), [expected], 0, 1e-6 * np.abs(expected).max())
