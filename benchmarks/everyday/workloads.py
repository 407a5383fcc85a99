"""Each workload is a JAX function, and a tree of `Random` for its arguments."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from benchmarks.everyday import networks
from benchmarks.everyday.networks import Tensor
from benchmarks.workloads import Array


@dataclass(frozen=True)
class Random:
    """Floats are normal, with a deviation of `scale`. Integers are uniform below it."""

    shape: tuple[int, ...]
    dtype: str = "float32"
    scale: float = 1

    def draw(self, generator: np.random.Generator) -> Array:
        if np.issubdtype(self.dtype, np.integer):
            return np.asarray(generator.integers(int(self.scale), size=self.shape), self.dtype)
        return np.asarray(self.scale * generator.standard_normal(self.shape, "f4"), self.dtype)


def f32(*shape: int, scale: float = 1) -> Random:
    return Random(shape, "float32", scale)


def f16(*shape: int, scale: float = 1) -> Random:
    return Random(shape, "float16", scale)


def below(limit: int, *shape: int, dtype: str = "int32") -> Random:
    return Random(shape, dtype, limit)


def _int8_matvec(weights: Tensor, scales: Tensor, x: Tensor) -> Tensor:
    return (weights * scales[:, None]) @ x


def _int4_matvec(pairs: Tensor, scales: Tensor, x: Tensor) -> Tensor:
    """A byte holds two weights, and a block of weights shares a scale."""
    levels = jnp.stack([pairs & 0xF, pairs >> 4], axis=-1).reshape(*scales.shape, -1)
    weights = (levels.astype(jnp.float32) - 8) * scales.astype(jnp.float32)[:, :, None]
    return weights.reshape(len(pairs), -1) @ x


def _grey(image: Tensor) -> Tensor:
    return ((image.astype(jnp.int32) * jnp.array([77, 150, 29])).sum(-1) >> 8).astype(jnp.uint8)


def _gravity(places: Tensor) -> Tensor:
    apart = places - places[:, None, :]
    softened = jnp.sum(apart**2, axis=2) + 0.05
    return jnp.sum(apart / softened[:, :, None] ** 1.5, axis=1)


def _diffusion(field: Tensor) -> Tensor:
    def turn(_: Tensor, now: Tensor) -> Tensor:
        edged = jnp.pad(now, 1)
        around = edged[2:, 1:-1] + edged[:-2, 1:-1] + edged[1:-1, 2:] + edged[1:-1, :-2]
        return 0.2 * (now + around)

    return lax.fori_loop(0, 100, turn, field)


def _kepler(mean_anomaly: Tensor) -> Tensor:
    """Solves Kepler's equation by iteration, until every orbit has settled."""

    def improved(anomaly: Tensor) -> Tensor:
        return mean_anomaly + 0.6 * jnp.sin(anomaly)

    def is_moving(anomaly: Tensor) -> Tensor:
        return jnp.any(jnp.abs(improved(anomaly) - anomaly) > 1e-5)

    return lax.while_loop(is_moving, improved, mean_anomaly)


_LAYER = {
    **dict.fromkeys(("query", "output"), f16(576, 576, scale=0.02)),
    **dict.fromkeys(("key", "value"), f16(192, 576, scale=0.02)),
    **dict.fromkeys(("gate", "up"), f16(1536, 576, scale=0.02)),
    **dict.fromkeys(("keys", "values"), f16(3, 1024, 64)),
    "down": f16(576, 1536, scale=0.02),
}
_CLASSIFIER = {
    "filters": [f32(32, 3, 3, 3, scale=0.1), f32(64, 32, 3, 3, scale=0.1)],
    "dense": f32(4096, 10, scale=0.1),
}
_TRANSFORMER = {
    "embedding": f32(4096, 512, scale=0.04),
    "heads": f32(512, 3, 8, 64, scale=0.04),
    "output": f32(8, 64, 512, scale=0.04),
    "up": f32(512, 2048, scale=0.04),
    "down": f32(2048, 512, scale=0.04),
}

WORKLOADS: dict[str, tuple[Callable[..., Tensor], list[Any]]] = {
    "matmul_f16": (networks.product, [f16(4096, 4096), f16(4096, 4096)]),
    "swiglu_f16": (lambda gate, up: jax.nn.silu(gate) * up, [f16(4096, 4096)] * 2),
    "matvec_f16": (networks.product, [f16(11008, 4096), f16(4096)]),
    "matvec_int8": (_int8_matvec, [below(127, 11008, 4096, dtype="int8"), f32(11008), f32(4096)]),
    "matvec_int4": (
        _int4_matvec,
        [below(256, 11008, 2048, dtype="uint8"), f16(11008, 64), f32(4096)],
    ),
    "grey_u8": (_grey, [below(256, 4320, 7680, 3, dtype="uint8")]),
    "decode": (
        networks.decode,
        [f16(49152, 576, scale=0.02), [_LAYER] * 30, below(49152), below(1024)],
    ),
    "causal_attention": (networks.attend_causally, [f32(12, 2048, 64)] * 3),
    "causal_attention_f16": (networks.attend_causally, [f16(12, 2048, 64)] * 3),
    "train_classifier": (
        networks.training_step(networks.classifier),
        [_CLASSIFIER, f32(128, 3, 32, 32), below(10, 128)],
    ),
    "train_transformer": (
        networks.training_step(networks.transformer),
        [_TRANSFORMER, below(4096, 8, 256), below(4096, 8, 256)],
    ),
    "gru": (networks.gru, [f32(256, 768, scale=0.05), f32(256, 768, scale=0.05), f32(100, 8, 256)]),
    "sort": (jnp.sort, [f32(3_000_000)]),
    "top_k": (lambda logits: lax.top_k(logits, 40), [f32(4, 128_256)]),
    "spectrum": (lambda image: jnp.abs(jnp.fft.rfft2(image)), [f32(2048, 2048)]),
    "histogram": (lambda bins: jnp.bincount(bins, length=1000), [below(1000, 5_000_000)]),
    "segment_sum": (
        lambda rows, owners: jnp.zeros((5000, 128)).at[owners].add(rows),
        [f32(100_000, 128), below(5000, 100_000)],
    ),
    "cumsum": (jnp.cumsum, [below(10, 10_000_000)]),
    "random_normal": (
        lambda seed: jax.random.normal(jax.random.key(seed), (4096, 4096)),
        [below(1000)],
    ),
    "gravity": (_gravity, [f32(10_000, 3)]),
    "diffusion": (_diffusion, [f32(1000, 1000)]),
    "kepler": (_kepler, [f32(100_000)]),
}
