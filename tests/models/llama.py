"""A tiny model of SmolLM2's graph, with random weights, and the same model in NumPy.

Each KIND.mlir here is what `samples/tools/export_smollm.py` writes for this folder, with
`--weights KIND --context 48`.
"""

import json
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent
CONFIG = json.loads((FOLDER / "config.json").read_text())


def source(kind):
    return (FOLDER / f"{kind}.mlir").read_text()


def random_weights(program):
    generator, weights = np.random.default_rng(0), {}
    for constant in sorted(program.constants, key=lambda constant: str(constant["resource"])):
        name, shape = constant["resource"], constant["shape"]
        if name is None:
            continue
        if constant["dtype"] == "i8":
            is_int4 = shape[1] < 256 or ("down_proj" in name and shape[1] == 256)
            weights[name] = generator.integers(0, 256, shape).astype("u1" if is_int4 else "i1")
        elif name.endswith("_scale"):
            size = 0.002 if shape[1] == 1 else 0.03
            weights[name] = (size * generator.uniform(0.5, 1, shape)).astype("f2")
        else:
            weights[name] = (generator.normal(0, 0.1, shape) + (len(shape) == 1)).astype("f2")
    return weights


def widened(weights, name):
    weight = weights[f"model.{name}.weight"]
    if weight.dtype == np.uint8:
        weight = np.stack([weight & 15, weight >> 4], -1).reshape(len(weight), -1) - 8.0
    if (scales := weights.get(f"model.{name}.weight_scale")) is None:
        return weight.astype(float)
    return weight * np.repeat(scales.astype(float), weight.shape[1] // scales.shape[1], 1)


def logits(weights, tokens):
    """For each place, with no cache."""
    count, heads = len(tokens), CONFIG["num_attention_heads"]
    depth, sharing = CONFIG["hidden_size"] // heads, heads // CONFIG["num_key_value_heads"]
    angles = np.outer(range(count), CONFIG["rope_theta"] ** -(np.arange(0, depth, 2) / depth))

    def normalized(x, name):
        return x / np.sqrt((x * x).mean(1, keepdims=True) + 1e-5) * widened(weights, name)

    def rotated(x):
        turned = (x[..., : depth // 2] + 1j * x[..., depth // 2 :]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], -1)

    x = widened(weights, "embed_tokens")[tokens]
    for layer in (f"layers.{k}." for k in range(CONFIG["num_hidden_layers"])):
        normal = normalized(x, f"{layer}input_layernorm")
        q, k, v = (
            (normal @ widened(weights, f"{layer}self_attn.{part}_proj").T)
            .reshape(count, -1, depth)
            .swapaxes(0, 1)
            for part in "qkv"
        )
        k, v = (np.repeat(each.astype("f2"), sharing, 0) for each in (rotated(k), v))
        scores = np.exp(rotated(q) @ k.swapaxes(1, 2) / depth**0.5) * np.tri(count)
        mixed = (scores / scores.sum(2, keepdims=True) @ v).swapaxes(0, 1).reshape(x.shape)
        x = x + mixed @ widened(weights, f"{layer}self_attn.o_proj").T
        normal = normalized(x, f"{layer}post_attention_layernorm")
        gate, up = (normal @ widened(weights, f"{layer}mlp.{p}_proj").T for p in ("gate", "up"))
        x = x + (gate / (1 + np.exp(-gate)) * up) @ widened(weights, f"{layer}mlp.down_proj").T
    return normalized(x, "norm") @ widened(weights, "embed_tokens").T
