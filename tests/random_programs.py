"""Random programs, each built beside the NumPy arrays that it must compute.

Floats hold small whole numbers, so that every order of summation gives the same result. A step
whose values would leave that range is dropped. Only the last step may round.
"""

import math
import re
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tests.lowering.snippets import DTYPES

NUMPY = DTYPES | {"ui8": np.uint8, "ui16": np.uint16, "ui32": np.uint32, "ui64": np.uint64}
NUMPY |= {"bf16": np.float32}
LARGEST_WHOLE = {"bf16": 2**8, "f16": 2**11, "f32": 2**24, "f64": 2**24, "complex<f32>": 2**22}
EXTENTS = [1, 2, 3, 4, 5, 7, 8, 12, 16, 17, 32, 33, 64, 67, 130, 257, 1025]
# Three times this stays below the 65,535 steps after which lavapipe ends a loop.
MOST_ELEMENTS = 20_000


class Unsuitable(Exception):
    """The step cannot be taken on these values."""


class Tensor(NamedTuple):
    name: str
    dtype: str
    array: np.ndarray
    type: str

    @property
    def shape(self):
        return self.array.shape

    @property
    def axes(self):
        return list(range(self.array.ndim))


def need(condition):
    if not condition:
        raise Unsuitable


class RandomProgram:
    """With `dynamic`, every extent is written as `?`."""

    def __init__(self, random, dynamic):
        self.random, self.dynamic = random, dynamic
        self.inputs, self.lines, self.count = [], [], 0
        dtype = random.choice(["f32"] * len(NUMPY) + list(NUMPY))
        self.values = [self.argument(self.some_shape(random.randint(0, 4)), dtype)]
        steps = ANY_SIZE_STEPS if dynamic else ANY_SIZE_STEPS + STATIC_STEPS
        for _ in range(random.randint(1, 10)):
            self.attempt(random.choice(steps))
        self.attempt(random.choice([softmax, normalize, attention, arithmetic]))
        mentions = re.findall(r"%v\d+", " ".join(self.lines))
        unused = [x for x in self.values[:-1] if mentions.count(x.name) == 1]
        extra = random.sample(self.values, random.randint(0, 1))
        self.outputs = [self.values[-1], *unused, *extra]

    def __repr__(self):
        taken = ", ".join(f"{x.name}: {x.type}" for x in self.inputs)
        names, types = (", ".join(x[field] for x in self.outputs) for field in (0, 3))
        body = "\n  ".join([*self.lines, f"return {names} : {types}"])
        return f"func.func @main({taken}) -> ({types}) {{\n  {body}\n}}"

    def attempt(self, step):
        x = self.random.choice([self.values[-1], self.random.choice(self.values)])
        lines, inputs = len(self.lines), len(self.inputs)
        try:
            self.values.append(step(self, x))
        except Unsuitable:
            del self.lines[lines:], self.inputs[inputs:]

    def some_shape(self, rank, beside=1):
        shape = []
        for _ in range(rank):
            room = MOST_ELEMENTS // max(math.prod(shape) * beside, 1)
            extent = self.random.choice([n for n in EXTENTS if n <= max(room, 1)])
            shape.append(0 if self.random.randint(0, 60) == 60 else extent)
        return self.shuffled(shape)

    def shuffled(self, entries):
        return self.random.sample(list(entries), len(entries))

    def some_axes(self, x):
        return sorted(self.random.sample(x.axes, self.random.randint(0, len(x.axes))))

    def tensor(self, array, dtype):
        array = np.asarray(array)
        need(array.size <= 3 * MOST_ELEMENTS and array.ndim <= 6)
        self.expect_exact(array, dtype)
        extents = "".join("?x" if self.dynamic else f"{extent}x" for extent in array.shape)
        self.count += 1
        return Tensor(
            f"%v{self.count}", dtype, array.astype(NUMPY[dtype]), f"tensor<{extents}{dtype}>"
        )

    def expect_exact(self, array, dtype):
        need(dtype not in LARGEST_WHOLE or np.all(abs(array) <= LARGEST_WHOLE[dtype]))

    def numbers(self, shape, dtype):
        need(math.prod(shape) <= 3 * MOST_ELEMENTS)
        real, imaginary = np.random.default_rng(self.count).integers(-3, 4, (2, *shape))
        return real > 0 if dtype == "i1" else real + 1j * imaginary if "complex" in dtype else real

    def argument(self, shape, dtype):
        self.inputs.append(self.tensor(self.numbers(shape, dtype), dtype))
        return self.inputs[-1]

    def constant(self, array, dtype):
        result = self.tensor(array, dtype)
        stored = result.array.tobytes()
        if dtype == "bf16":
            stored = (result.array.view(np.uint32) >> 16).astype(np.uint16).tobytes()
        text = str(result.array.tolist()).lower() if dtype == "i1" else f'"0x{stored.hex()}"'
        self.lines.append(f"{result.name} = stablehlo.constant dense<{text}> : {result.type}")
        return result

    def operand(self, shape, dtype):
        """An earlier value of this type, a constant or a new argument."""
        alike = [x for x in self.values if (x.shape, x.dtype) == (tuple(shape), dtype)]
        choice = self.random.randint(0, 3)
        if alike and choice < 2:
            return self.random.choice(alike)
        if choice == 2 and not self.dynamic and 0 < math.prod(shape) < 2000:
            return self.constant(self.numbers(shape, dtype), dtype)
        return self.argument(shape, dtype)

    def op(self, text, operands, array, dtype=None):
        """`text` has a {} for each operand."""
        result = self.tensor(array, dtype or operands[0].dtype)
        types = ", ".join(x.type for x in operands)
        call = text.format(*(x.name for x in operands))
        self.lines.append(f"{result.name} = stablehlo.{call} : ({types}) -> {result.type}")
        return result

    def spread(self, x, like, axes):
        """Repeat `x` along these axes of `like`."""
        result = self.tensor(np.broadcast_to(np.expand_dims(x.array, axes), like.shape), x.dtype)
        self.lines.append(
            f"{result.name} = linalg.broadcast ins({x.name} : {x.type}) "
            f"outs({like.name} : {like.type}) dimensions = {axes}"
        )
        return result


ARITHMETIC = {"add": np.add, "multiply": np.multiply, "subtract": np.subtract}
ARITHMETIC |= {"maximum": np.maximum, "minimum": np.minimum}


def binary(p, name, x, y):
    need(not (name == "subtract" and x.dtype == "i1"))
    need(not (name.startswith(("max", "min")) and "complex" in x.dtype))
    return p.op(f"{name} {{}}, {{}}", [x, y], ARITHMETIC[name](x.array, y.array))


def arithmetic(p, x):
    return binary(p, p.random.choice(list(ARITHMETIC)), x, p.operand(x.shape, x.dtype))


def biased(p, x):
    axes = p.some_axes(x)
    bias = p.operand([n for axis, n in enumerate(x.shape) if axis not in axes], x.dtype)
    return binary(p, p.random.choice(list(ARITHMETIC)), x, p.spread(bias, x, axes))


def select(p, x):
    need("complex" not in x.dtype)
    y, z = p.operand(x.shape, x.dtype), p.operand(x.shape, x.dtype)
    less = p.op("compare LT, {}, {}", [x, y], x.array < y.array, "i1")
    return p.op("select {}, {}, {}", [less, z, x], np.where(less.array, z.array, x.array), x.dtype)


def convert(p, x):
    dtype = p.random.choice(["f32", p.random.choice(list(NUMPY))])
    array = x.array if "complex" in dtype else x.array.real
    if x.dtype in LARGEST_WHOLE and dtype not in (*LARGEST_WHOLE, "i1"):
        need(np.all((array >= np.iinfo(NUMPY[dtype]).min) & (array <= 127)))
    need(dtype != "i1" or "complex" not in x.dtype)
    p.expect_exact(array.astype(np.complex128), dtype)
    return p.op("convert {}", [x], array, dtype)


def transpose(p, x):
    order = p.shuffled(x.axes)
    return p.op(f"transpose {{}}, dims = {order}", [x], x.array.transpose(order))


def reverse(p, x):
    axes = p.some_axes(x)
    return p.op(f"reverse {{}}, dims = {axes}", [x], np.flip(x.array, axes))


def concatenate(p, x):
    need(x.axes)
    axis = p.random.choice(x.axes)
    parts = [x]
    for _ in range(p.random.randint(1, 3)):
        extent = p.random.choice([x.shape[axis], 1, 3])
        parts.append(p.operand([*x.shape[:axis], extent, *x.shape[axis + 1 :]], x.dtype))
    joined = np.concatenate([part.array for part in parts], axis)
    return p.op(f"concatenate {'{}, ' * len(parts)}dim = {axis}", parts, joined)


def reduced(p, x, name, axes):
    need(name == "add" or ("complex" not in x.dtype and x.array.size))
    if x.dtype in LARGEST_WHOLE and name == "add":
        p.expect_exact(abs(x.array.astype(np.complex128)).sum(tuple(axes)), x.dtype)
    start = p.constant({"add": np.zeros(()), "maximum": x.array.min(initial=0)}[name], x.dtype)
    array = ARITHMETIC[name].reduce(x.array, tuple(axes), x.array.dtype, initial=start.array[()])
    text = f"reduce({{}} init: {{}}) applies stablehlo.{name} across dimensions = {axes}"
    return p.op(text, [x, start], array)


def reduce(p, x):
    return reduced(p, x, p.random.choice(["add", "maximum"]), p.some_axes(x))


def centre(p, x):
    axes = p.some_axes(x)
    total = reduced(p, x, p.random.choice(["add", "maximum"]), axes)
    return binary(p, "subtract", x, p.spread(total, x, axes))


def contracted(p, x, batch, summed):
    need(x.dtype != "i1")
    free = [axis for axis in x.axes if axis not in batch + summed]
    beside = max(math.prod(x.shape[k] for k in batch + axes) for axes in (free, summed))
    new = dict(enumerate(p.some_shape(p.random.choice([1, 1, 0, 2]), beside), len(x.axes)))
    labels = p.shuffled([*batch, *summed, *new])
    y = p.operand([(dict(enumerate(x.shape)) | new)[label] for label in labels], x.dtype)
    kept = [*batch, *free, *(label for label in labels if label in new)]
    if x.dtype in LARGEST_WHOLE:
        sizes = [abs(operand.array.astype(np.complex128)) for operand in (x, y)]
        p.expect_exact(np.einsum(sizes[0], x.axes, sizes[1], labels, kept), x.dtype)
    pairs = [f"{axes} x {[labels.index(axis) for axis in axes]}" for axes in (batch, summed)]
    text = f"dot_general {{}}, {{}}, batching_dims = {pairs[0]}, contracting_dims = {pairs[1]}"
    return p.op(text, [x, y], np.einsum(x.array, x.axes, y.array, labels, kept))


def contract(p, x):
    axes = p.shuffled(x.axes)
    summed = p.random.choice([1, 1, 2, 0])
    return contracted(p, x, axes[summed : summed + p.random.choice([0, 0, 1])], axes[:summed])


def reshape(p, x):
    need(x.array.size)
    shape, left = [], x.array.size
    for _ in range(p.random.randint(0, 3)):
        shape.append(p.random.choice([n for n in range(1, min(left, 300) + 1) if left % n == 0]))
        left //= shape[-1]
    return p.op("reshape {}", [x], x.array.reshape(p.shuffled([*shape, left])))


def broadcast(p, x):
    axis = p.random.randint(0, len(x.axes))
    array = np.expand_dims(x.array, axis).repeat(p.some_shape(1, x.array.size)[0], axis)
    return p.op(f"broadcast_in_dim {{}}, dims = {[k + (k >= axis) for k in x.axes]}", [x], array)


def strided_slice(p, x):
    need(x.axes)
    pick = p.random.randint
    cuts = [slice(pick(0, n // 2), pick((n + 1) // 2, n), pick(1, 3)) for n in x.shape]
    text = ", ".join(f"{cut.start}:{cut.stop}:{cut.step}" for cut in cuts)
    return p.op(f"slice {{}} [{text}]", [x], x.array[tuple(cuts)])


def pad(p, x):
    need(x.axes and x.array.size)
    low, high, gaps = ([p.random.randint(0, most) for _ in x.axes] for most in (2, 2, 1))
    cuts = [
        slice(a, a + n * (g + 1) - g, g + 1) for a, n, g in zip(low, x.shape, gaps, strict=True)
    ]
    value = p.operand([], x.dtype)
    array = np.full([cut.stop + after for cut, after in zip(cuts, high, strict=True)], value.array)
    array[tuple(cuts)] = x.array
    return p.op(f"pad {{}}, {{}}, low = {low}, high = {high}, interior = {gaps}", [x, value], array)


def update(p, x):
    sizes = [p.random.randint(min(n, 1), n) for n in x.shape]
    part, starts = p.operand(sizes, x.dtype), [p.argument([], "i32") for _ in x.axes]
    array = x.array.copy()
    clamped = np.clip([start.array for start in starts], 0, np.subtract(x.shape, sizes))
    array[tuple(slice(k, k + n) for k, n in zip(clamped, sizes, strict=True))] = part.array
    operands = [x, part, *starts]
    return p.op(f"dynamic_update_slice {', '.join(['{}'] * len(operands))}", operands, array)


def convolve(p, x):
    need(len(x.axes) == 4 and x.array.size and x.dtype in ("f32", "i32"))
    window = [p.random.randint(1, min(n, 3)) for n in x.shape[1:3]]
    stride, edge = p.random.randint(1, 2), p.random.randint(0, 1)
    weights = p.operand([*window, x.shape[3], p.random.choice([1, 3, 8, 33])], x.dtype)
    padded = np.pad(x.array, [(0, 0), (edge, edge), (edge, edge), (0, 0)])
    patches = sliding_window_view(padded, window, (1, 2))[:, ::stride, ::stride]
    p.expect_exact(np.einsum("nyxchw,hwcf->nyxf", abs(patches), abs(weights.array)), x.dtype)
    text = (
        "convolution({}, {}) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], "
        f"window = {{{{stride = {[stride] * 2}, pad = {[[edge] * 2] * 2}}}}} "
        "{{batch_group_count = 1 : i64, feature_group_count = 1 : i64}}"
    )
    return p.op(text, [x, weights], np.einsum("nyxchw,hwcf->nyxf", patches, weights.array))


def loop(p, x):
    """Each turn hands one of two tensors on unchanged, and reads the other backwards."""
    need(x.dtype != "i1")
    y, turns = p.operand(x.shape, x.dtype), p.random.randint(0, 4)
    first, second = x.array, y.array
    for _ in range(turns):
        first, second = second, np.flip(first) + second
        p.expect_exact(second, x.dtype)
    result = p.tensor(first, x.dtype)
    v, type = result.name, x.type
    p.lines += [
        *(f"{v}_c{k} = arith.constant {n} : index" for k, n in enumerate((0, turns, 1))),
        f"{v}, {v}_other = scf.for {v}_i = {v}_c0 to {v}_c1 step {v}_c2",
        f"    iter_args({v}_x = {x.name}, {v}_y = {y.name}) -> ({type}, {type}) {{",
        f"  {v}_back = stablehlo.reverse {v}_x, dims = {x.axes} : {type}",
        f"  {v}_sum = stablehlo.add {v}_back, {v}_y : {type}",
        f"  scf.yield {v}_y, {v}_sum : {type}, {type}",
        "}",
    ]
    return result


def softmax_along(p, x, axes):
    need(x.dtype == "f32")
    shifted = binary(p, "subtract", x, p.spread(reduced(p, x, "maximum", axes), x, axes))
    powers = p.op("exponential {}", [shifted], np.exp(shifted.array))
    totals = p.spread(reduced(p, powers, "add", axes), x, axes)
    return p.op("divide {}, {}", [powers, totals], powers.array / totals.array)


def softmax(p, x):
    return softmax_along(p, x, p.some_axes(x))


def attention(p, x):
    return contracted(p, softmax_along(p, x, x.axes[-1:]), x.axes[:-2], x.axes[-1:])


def normalize(p, x):
    need(x.dtype == "f32")
    axes = p.some_axes(x)
    squares = reduced(p, binary(p, "multiply", x, x), "add", axes)
    need(np.all(squares.array))
    scale = p.op("rsqrt {}", [squares], squares.array**-0.5)
    return binary(p, "multiply", x, p.spread(scale, x, axes))


ANY_SIZE_STEPS = [arithmetic, biased, select, convert, transpose, reverse, concatenate, loop]
ANY_SIZE_STEPS += [reduce, centre, contract, contract]
STATIC_STEPS = [reshape, reshape, broadcast, strided_slice, pad, update, convolve, convolve]
