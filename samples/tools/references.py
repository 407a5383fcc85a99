"""Work out with NumPy the expected results of the samples that no framework exported."""

from __future__ import annotations

import calendar
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray
from sample_files import arguments, write_expected

Array: TypeAlias = NDArray[Any]
Results: TypeAlias = list[tuple[str, ArrayLike]]


def floats(*results: ArrayLike) -> Results:
    return [("f32", result) for result in results]


def absolute(*inputs: Array) -> Results:
    return floats(*map(np.abs, inputs))


def fullyconnected(x: Array) -> Results:
    weights = np.array([[0.5, -1, 0.25], [1.5, 0.5, -0.75], [-0.5, 2, 1], [1, 0, -2]])
    return floats(np.maximum(x @ weights + [0.5, -1, 2], 0))


def dynamic_softmax(x: Array) -> Results:
    return floats(np.exp(x) / np.exp(x).sum(1, keepdims=True))


def collatz(start: Array) -> Results:
    path = [int(start)]
    while path[-1] > 1:
        path.append(3 * path[-1] + 1 if path[-1] % 2 else path[-1] // 2)
    return [("i64", len(path) - 1), ("i64", max(path))]


def find_the_nan(counts: Array) -> Results:
    p = counts / counts.sum(1, keepdims=True)
    return floats(-(p * np.log(p)).sum(1))


def push_constants(
    height: Array, decay: Array, cycles: Array, turn: Array, delay: Array
) -> Results:
    time = (np.arange(128) - delay) * 2 * np.pi / 128
    wave = height * np.exp(-decay * time) * np.sin(cycles * time + np.radians(float(turn)))
    return floats(np.where(time >= 0, wave, 0))


def extended_arithmetic(a: Array, b: Array) -> Results:
    wide_a, wide_b = (x.view(np.uint32).astype(np.uint64) for x in (a, b))
    words = [a * b, wide_a * wide_b >> 32, a.astype(np.int64) * b >> 32, a + b]
    return [*(("i32", x.astype(np.int32)) for x in words), ("i1", wide_a + wide_b >> 32)]


def non_finite(x: Array) -> Results:
    return [("i1", np.isnan(x)), ("i1", np.isinf(x)), ("f32", np.where(np.isfinite(x), x, 0))]


def constant_lookup(leap: Array, month: Array) -> Results:
    return [("i32", calendar.monthrange(2024 if leap else 2023, int(month) + 1)[1])]


def quantize_to_f16(x: Array) -> Results:
    return floats(x.astype(np.float16))


def emulated_types(byte: Array, long: Array, brain: Array, re: Array, im: Array) -> Results:
    fraction, exponent = np.frexp(brain**2)
    rounded = np.ldexp(np.round(fraction * 256) / 256, exponent)
    square = (re + 1j * im) ** 2
    return [("i8", byte**2), ("i64", long**2), ("bf16", rounded), *floats(square.real, square.imag)]


def matmul(a: Array, b: Array) -> Results:
    return floats(a @ b)


def least_squares(a: Array, b: Array) -> Results:
    return floats(np.linalg.lstsq(a, b)[0], np.linalg.cholesky(a.T @ a))


def spectrum(noise: Array, cycles: Array, loudness: Array) -> Results:
    signal = noise + loudness * np.sin(2 * np.pi * cycles * np.arange(600) / 600)
    return floats(np.abs(np.fft.rfft(signal)), signal)


def sort_and_count(a: Array, b: Array) -> Results:
    x = (a + b).astype(np.float32)
    return [("i32", np.histogram(x, 32, (-2, 2))[0]), ("f32", np.sort(x))]


def blur(sigma: Array) -> Results:
    y, x, colour = np.indices((128, 192, 3))
    side = 16 << colour
    board = np.pad((y // side + x // side) % 2, [(12, 12), (12, 12), (0, 0)], "edge")
    bell = np.exp(-0.5 * (np.arange(-12, 13) / sigma) ** 2)
    windows = sliding_window_view(board, (25, 25), (0, 1))
    return floats(np.einsum("yxcij,i,j->yxc", windows, bell, bell) / bell.sum() ** 2)


def correlate(image: Array, kernel: ArrayLike) -> Any:
    return np.einsum("yxij,ij->yx", sliding_window_view(image, (3, 3)), np.asarray(kernel))


def edges(radius: Array) -> Results:
    y, x = np.indices((128, 128))
    image = np.where(np.hypot(x - 64, y - 64) < radius, 1, (y // 32 + x // 32) % 2 / 2)
    sobel = np.outer([1, 2, 1], [-1, 0, 1]) / 4
    return floats(np.hypot(correlate(image, sobel), correlate(image, sobel.T)), image)


def mandelbrot(x: Array, y: Array, zoom: Array, rounds: Array) -> Results:
    row, column = np.indices((256, 384))
    c = x + 1j * y + (column - 191.5 + 1j * (127.5 - row)) * 2.5 / 256 / 2**zoom
    z, counts = np.zeros_like(c), np.zeros(c.shape)
    for _ in range(int(rounds)):
        near = np.abs(z) <= 2
        z, counts = np.where(near, z * z + c, z), counts + near
    return floats(np.abs(np.sin((counts % rounds)[..., None] * [0.05, 0.08, 0.14])))


def life(alive: Array) -> Results:
    neighbours = correlate(np.pad(alive, 1), np.ones((3, 3))) - alive
    return [("i1", (neighbours == 3) | (alive & (neighbours == 2)))]


def heat(plate: Array, rate: Array, x: Array, y: Array) -> Results:
    for _ in range(16):
        plate = plate + rate * correlate(np.pad(plate, 1), [[0, 1, 0], [1, -4, 1], [0, 1, 0]])
        plate[y, x] = 1
    return floats(plate)


def n_body(positions: Array, velocities: Array, dt: Array, softening: Array) -> Results:
    gaps = positions[None] - positions[:, None]
    distances = np.sqrt((gaps**2).sum(2, keepdims=True) + softening**2)
    velocities = velocities + dt * ((gaps / distances**3).mean(1) - positions / 4)
    return floats(positions + dt * velocities, velocities)


def tosa_quantized(x: Array) -> Results:
    weights = np.array([[90, -35, 12], [-20, 127, 64], [45, 8, -99], [3, -60, 77]])
    sums = (x.astype(np.int64) + 10) @ weights
    return [("i8", np.clip((sums * 1717986918 + 2**37 >> 38) + 5, 5, 127))]


def write_a_pass(steps: Array) -> Results:
    return floats(np.tanh(steps / 8 - 4))


REFERENCES: dict[str, Callable[..., Results]] = {
    **dict.fromkeys(("simple_abs", "multiple_results", "multiple_results_rank0"), absolute),
    **{
        reference.__name__: reference
        for reference in (
            *(fullyconnected, dynamic_softmax, collatz, find_the_nan, push_constants),
            *(extended_arithmetic, non_finite, constant_lookup, quantize_to_f16, emulated_types),
            *(matmul, least_squares, spectrum, sort_and_count, blur, edges, mandelbrot),
            *(life, heat, n_body, tosa_quantized, write_a_pass),
        )
    },
}
# The spectrum sums 600 sines of f32 angles up to 314. At the set's edge, Mandelbrot's iteration is
# chaotic, so single precision changes some counts and with them the mean.
TOLERANCES = {"spectrum": 1e-3, "mandelbrot": 1e-4, "quantize_to_f16": 0.0}

if __name__ == "__main__":
    np.seterr(all="ignore")
    for name, reference in REFERENCES.items():
        inputs = [x.astype(np.float64) if x.dtype.kind == "f" else x for x in arguments(name)]
        write_expected(name, reference(*inputs), TOLERANCES.get(name))
