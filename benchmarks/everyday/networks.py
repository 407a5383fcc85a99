"""The neural networks among the everyday workloads, and their parts."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
from jax import lax

Tensor: TypeAlias = Any
Weights: TypeAlias = dict[str, Any]

_LEARNING_RATE = 0.01


def product(left: Tensor, right: Tensor) -> Tensor:
    """Summed in f32, whatever the type of the factors."""
    return jnp.dot(left, right, preferred_element_type=jnp.float32).astype(left.dtype)


def normalized(x: Tensor) -> Tensor:
    squares = jnp.square(x.astype(jnp.float32))
    return (x / jnp.sqrt(jnp.mean(squares, axis=-1, keepdims=True) + 1e-6)).astype(x.dtype)


def attend(queries: Tensor, keys: Tensor, values: Tensor, is_visible: Tensor) -> Tensor:
    scores = jnp.einsum("...qd,...kd->...qk", queries, keys, preferred_element_type=jnp.float32)
    scores = jnp.where(is_visible, scores / queries.shape[-1] ** 0.5, -jnp.inf)
    shares = jax.nn.softmax(scores).astype(values.dtype)
    mixed = jnp.einsum("...qk,...kd->...qd", shares, values, preferred_element_type=jnp.float32)
    return mixed.astype(values.dtype)


def attend_causally(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    places = jnp.arange(keys.shape[-2])
    return attend(queries, keys, values, places[:, None] >= places)


def _rotary(heads: Tensor, place: Tensor) -> Tensor:
    half = heads.shape[-1] // 2
    angles = place / 10_000 ** (jnp.arange(half) / half)
    swapped = jnp.concatenate([-heads[..., half:], heads[..., :half]], axis=-1)
    turned = heads * jnp.tile(jnp.cos(angles), 2) + swapped * jnp.tile(jnp.sin(angles), 2)
    return turned.astype(heads.dtype)


def decode(embedding: Tensor, layers: list[Weights], token: Tensor, place: Tensor) -> Tensor:
    """The logits of the next token, and each layer's keys and values with one more row."""
    state, caches = embedding[token], []
    for layer in layers:
        groups, context, size = layer["keys"].shape
        normal = normalized(state)
        query, key, value = (
            product(layer[name], normal).reshape(groups, -1, size)
            for name in ("query", "key", "value")
        )
        keys = lax.dynamic_update_slice_in_dim(layer["keys"], _rotary(key, place), place, 1)
        values = lax.dynamic_update_slice_in_dim(layer["values"], value, place, 1)
        mixed = attend(_rotary(query, place), keys, values, jnp.arange(context) <= place)
        state += product(layer["output"], mixed.ravel())
        normal = normalized(state)
        gate, up = (product(layer[name], normal) for name in ("gate", "up"))
        state += product(layer["down"], jax.nn.silu(gate) * up)
        caches.append((keys, values))
    return product(embedding, normalized(state)), caches


def classifier(weights: Weights, images: Tensor) -> Tensor:
    for filters in weights["filters"]:
        images = jax.nn.relu(lax.conv(images, filters, (1, 1), "SAME"))
        count, channels, height, width = images.shape
        images = images.reshape(count, channels, height // 2, 2, width // 2, 2).mean((3, 5))
    return images.reshape(len(images), -1) @ weights["dense"]


def transformer(weights: Weights, tokens: Tensor) -> Tensor:
    state = weights["embedding"][tokens]
    heads = jnp.einsum("bsw,wnhd->nbhsd", normalized(state), weights["heads"])
    state += jnp.einsum("bhsd,hdw->bsw", attend_causally(*heads), weights["output"])
    state += jax.nn.gelu(normalized(state) @ weights["up"]) @ weights["down"]
    return jnp.einsum("bsw,vw->bsv", normalized(state), weights["embedding"])


def training_step(network: Callable[[Weights, Tensor], Tensor]) -> Callable[..., Tensor]:
    def loss(weights: Weights, examples: Tensor, labels: Tensor) -> Tensor:
        logits = network(weights, examples)
        wanted = jnp.take_along_axis(logits, jnp.expand_dims(labels, -1), axis=-1)
        return jnp.mean(jax.nn.logsumexp(logits, axis=-1, keepdims=True) - wanted)

    def step(weights: Weights, examples: Tensor, labels: Tensor) -> Tensor:
        slopes = jax.grad(loss)(weights, examples, labels)
        return jax.tree.map(lambda x, slope: x - _LEARNING_RATE * slope, weights, slopes)

    return step


def gru(from_input: Tensor, from_state: Tensor, sequence: Tensor) -> Tensor:
    def turn(state: Tensor, inputs: Tensor) -> Tensor:
        outer, inner = jnp.split(inputs @ from_input, 3, 1), jnp.split(state @ from_state, 3, 1)
        reset, keep = (jax.nn.sigmoid(outer[k] + inner[k]) for k in (0, 1))
        state = keep * state + (1 - keep) * jnp.tanh(outer[2] + reset * inner[2])
        return state, state

    return lax.scan(turn, jnp.zeros_like(sequence[0]), sequence)[1]
