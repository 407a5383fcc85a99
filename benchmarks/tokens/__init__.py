"""The time of one token of SmolLM2-135M, with random weights. Each peer is a module here."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from benchmarks.workloads import Array

LAYERS, WIDTH, HIDDEN, VOCABULARY = 30, 576, 1536, 49152
HEADS, GROUPS, DEPTH, CONTEXT = 9, 3, 64, 512
THETA, EPSILON = 100_000, 1e-5

Weights: TypeAlias = dict[str, Array]
Step: TypeAlias = Callable[[int, int], int]
"""Takes a token and its position, and gives the likeliest next one, as a number on the host."""


def random_weights() -> Weights:
    each = {
        "input_layernorm": (WIDTH,),
        "self_attn.q_proj": (WIDTH, WIDTH),
        "self_attn.k_proj": (GROUPS * DEPTH, WIDTH),
        "self_attn.v_proj": (GROUPS * DEPTH, WIDTH),
        "self_attn.o_proj": (WIDTH, WIDTH),
        "post_attention_layernorm": (WIDTH,),
        "mlp.gate_proj": (HIDDEN, WIDTH),
        "mlp.up_proj": (HIDDEN, WIDTH),
        "mlp.down_proj": (WIDTH, HIDDEN),
    }
    shapes = {"embed_tokens": (VOCABULARY, WIDTH), "norm": (WIDTH,)}
    shapes |= {f"layers.{k}.{name}": shape for k in range(LAYERS) for name, shape in each.items()}
    generator = np.random.default_rng(0)
    return {
        f"model.{name}.weight": (
            0.02 * generator.standard_normal(shape, np.float32) + (len(shape) == 1)
        ).astype(np.float16)
        for name, shape in shapes.items()
    }
