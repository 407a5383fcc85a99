"""Export the sample that trains a digit classifier with Adam, on drawings that it makes up."""

from __future__ import annotations

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax_globals import function_text, zeroed_global
from sample_files import arguments, write_expected, write_source

NAME = "train_classifier"
SIDE, MARGIN, PEN = 16, 2, 0.14
BATCH, HIDDEN, STEPS = 32, 96, 600
SHAPES = {"w1": (SIDE * SIDE, HIDDEN), "b1": (HIDDEN,), "w2": (HIDDEN, 10), "b2": (10,)}
POINTS = 10

# Three ways to write each digit, as one line through points of a 10 by 10 square, x before y.
STROKES = """
50 22 15 28 59 88 95 82 50 | 50 31 25 38 59 78 85 71 50 | 70 31 14 18 39 77 94 91 60
50 59 | 23 60 69 | 32 50 59 29 89
12 30 70 82 75 19 99 | 22 50 82 56 19 17 59 98 | 11 50 71 74 29 88
11 50 81 73 44 85 87 59 18 | 10 80 44 85 87 49 18 | 21 60 72 34 75 77 49 29
30 15 95 75 71 79 | 69 60 06 96 | 10 14 45 84 80 89
80 20 14 53 86 78 49 18 | 90 30 24 74 87 59 19 | 80 21 23 64 76 68 39 17
70 32 16 28 59 87 75 45 16 | 60 24 27 49 77 65 36 | 81 50 22 15 28 69 87 64 25
10 90 39 | 12 10 80 55 49 | 10 80 64 34 94 64 49
54 22 50 82 54 17 49 88 54 | 81 40 12 76 78 39 17 81 | 44 21 50 71 44 26 39 69 77 44
82 50 21 13 45 83 81 79 | 81 40 12 35 84 87 59 28 | 71 40 22 44 72 59
"""


def templates() -> np.ndarray:
    lines = [way.split() for digit in STROKES.strip().split("\n") for way in digit.split("|")]
    padded = [line + line[-1:] * (POINTS - len(line)) for line in lines]
    return np.float32([[list(map(int, point)) for point in line] for line in padded]) / 9


def drawings(key: Array) -> tuple[Array, Array]:
    """A batch of shaky, slanted digits, cropped and centred as the page's pad does it."""
    noise = jax.random.uniform(key, (BATCH, POINTS + 3, 2))
    ways = (noise[:, -1, 0] * 30).astype(jnp.int32)
    shake, slant = (noise[:, :POINTS] - 0.5) * 0.2, (noise[:, POINTS:-1] - 0.5) * 0.5
    points = (jnp.asarray(templates())[ways] + shake) @ (jnp.diag(jnp.array([0.7, 1])) + slant)
    low, high = points.min(1, keepdims=True), points.max(1, keepdims=True)
    length = (SIDE - 2 * MARGIN) / (1 + PEN)
    points = (points - (low + high) / 2) * length / (high - low).max(2, keepdims=True) + SIDE / 2

    cells = jnp.arange(SIDE * SIDE)[:, None]
    (x0, y0), (dx, dy) = (
        jnp.moveaxis(each, 2, 0)[:, :, None] for each in (points[:, :-1], jnp.diff(points, axis=1))
    )
    x, y = cells % SIDE + 0.5 - x0, cells // SIDE + 0.5 - y0
    along = jnp.clip((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6), 0, 1)
    distance = jnp.sqrt(((x - along * dx) ** 2 + (y - along * dy) ** 2).min(2))
    return jnp.clip(PEN * length / 2 + 0.5 - distance, 0, 1), ways // 3


def first_weights(shape: tuple[int, ...]) -> Array:
    """Evenly spread and unrelated to their neighbours, which is all that a start needs."""
    places = jnp.arange(np.prod(shape), dtype=jnp.uint32).reshape(shape) * jnp.uint32(2654435761)
    mixed = (places ^ places >> 15) * jnp.uint32(2246822519)
    return (mixed / 2.0**32 - 0.5) * 0.2


def logits(weights: list[Array], images: Array) -> Array:
    w1, b1, w2, b2 = weights
    return jax.nn.relu(images @ w1 + b1) @ w2 + b2


def classify(drawing: Array, weights: list[Array]) -> Array:
    return jax.nn.softmax(logits(weights, drawing.reshape(-1)))


def train(step: Array, weights: list[Array], means: list[Array], squares: list[Array]) -> tuple:
    """One step of Adam."""
    images, labels = drawings(jax.random.fold_in(jax.random.key(0), step))
    weights = [jnp.where(step == 0, first_weights(w.shape), w) for w in weights]

    def loss_of(weights: list[Array]) -> Array:
        chances = jax.nn.log_softmax(logits(weights, images))
        return -(chances * jax.nn.one_hot(labels, 10)).sum() / BATCH

    loss, gradients = jax.value_and_grad(loss_of)(weights)
    means = [0.9 * m + 0.1 * g for m, g in zip(means, gradients, strict=True)]
    squares = [0.99 * v + 0.01 * g * g for v, g in zip(squares, gradients, strict=True)]
    count = step + 1.0
    rate = 0.01 / (1 + count / 200) * jnp.sqrt(1 - 0.99**count) / (1 - 0.9**count)
    moves = zip(weights, means, squares, strict=True)
    weights = [w - rate * m / (jnp.sqrt(v) + 1e-8) for w, m, v in moves]
    return loss, step + 1, weights, means, squares


if __name__ == "__main__":
    zeros = [jnp.zeros(shape) for shape in SHAPES.values()]
    held = {
        f"{name}{part}": shape
        for part in ("", "_mean", "_square")
        for name, shape in SHAPES.items()
    }
    state, [drawing] = ["step", *held], arguments(NAME)
    trainer = jax.jit(train).lower(jnp.int32(0), zeros, zeros, zeros)
    classifier = jax.jit(classify).lower(drawing, zeros)
    parts = [
        'module attributes {webgpu.functions = ["classify", "train"]} {\n',
        zeroed_global("step", (), "i32"),
        *(zeroed_global(name, shape, "f32") for name, shape in held.items()),
        function_text("classify", classifier, ["drawing", *SHAPES], ["chances"], state),
        function_text("train", trainer, state, ["loss", *state], state),
    ]
    origin = f"From samples/tools/export_training.py, with JAX {jax.__version__}."
    write_source(NAME, origin, "".join(parts) + "}")
    write_expected(NAME, [("f32", classify(drawing, zeros))])

    carried, losses, stepper = (jnp.int32(0), zeros, zeros, zeros), [], jax.jit(train)
    for _ in range(STEPS):
        loss, *carried = stepper(*carried)
        losses.append(float(loss))
    print("The first losses:", losses[:5], "and the mean of the last 50:", np.mean(losses[-50:]))
