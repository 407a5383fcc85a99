"""Export the JAX samples as StableHLO."""

from __future__ import annotations

from collections.abc import Callable

import jax
import jax.numpy as jnp
from jax import Array
from sample_files import arguments, write_expected, write_source


def attention(queries: Array, keys: Array, values: Array) -> tuple[Array, Array]:
    _, length, depth = queries.shape
    scores = jnp.einsum("hqd,hkd->hqk", queries, keys) / depth**0.5
    weights = jax.nn.softmax(jnp.where(jnp.tri(length, dtype=bool), scores, -jnp.inf))
    return weights @ values, weights


def training_step(slopes: Array, offsets: Array, heights: Array, rate: Array) -> tuple[Array, ...]:
    x = jnp.arange(64) / 10.5 - 3

    def loss(slopes: Array, offsets: Array, heights: Array) -> tuple[Array, Array]:
        curve = jnp.tanh(2 * x[:, None] * slopes + 3 * offsets) @ heights / 4
        return jnp.mean((curve - jnp.sin(2 * x)) ** 2), curve

    weights = (slopes, offsets, heights)
    (error, curve), gradients = jax.value_and_grad(loss, (0, 1, 2), has_aux=True)(*weights)
    return curve, error, *(w - rate * g for w, g in zip(weights, gradients, strict=True))


def export(function: Callable[..., tuple[Array, ...]]) -> None:
    name = f"jax_{function.__name__}"
    inputs = arguments(name)
    origin = f"`{function.__name__}` of samples/tools/export_jax.py, from JAX {jax.__version__}."
    write_source(name, origin, jax.jit(function).lower(*inputs).as_text())
    write_expected(name, [("f32", result) for result in function(*inputs)])


if __name__ == "__main__":
    export(attention)
    export(training_step)
