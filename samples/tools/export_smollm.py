"""Export a Llama-style language model, such as SmolLM2, as StableHLO without its weights.

python samples/tools/export_smollm.py CHECKPOINT -o model.mlir [--weights int8|int4] [--context N]

CHECKPOINT is a folder with config.json. Arguments are named as the tensors of its
model.safetensors are. For int8 and int4 that file is read, and a quantized one written beside the
MLIR.
"""

from __future__ import annotations

import argparse
import functools
import json
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax_globals import function_text, zeroed_global
from safetensors.numpy import load_file, save_file

Config = dict[str, Any]
Weights = dict[str, Array]
Cache = list[list[Array]]
"""The keys and the values of each layer."""

PREFILL = 16
"""The tokens that one call of `prefill` takes."""
GROUP = 32
"""int4 weights share a scale in groups of this many."""
EMBEDDING = "model.embed_tokens.weight"


def shapes(config: Config) -> dict[str, tuple[int, ...]]:
    width, hidden = config["hidden_size"], config["intermediate_size"]
    shared = width // config["num_attention_heads"] * config["num_key_value_heads"]
    each = {
        "input_layernorm": (width,),
        "self_attn.q_proj": (width, width),
        "self_attn.k_proj": (shared, width),
        "self_attn.v_proj": (shared, width),
        "self_attn.o_proj": (width, width),
        "post_attention_layernorm": (width,),
        "mlp.gate_proj": (hidden, width),
        "mlp.up_proj": (hidden, width),
        "mlp.down_proj": (width, hidden),
    }
    layers = range(config["num_hidden_layers"])
    return {
        EMBEDDING: (config["vocab_size"], width),
        "model.norm.weight": (width,),
        **{
            f"model.layers.{k}.{name}.weight": shape for k in layers for name, shape in each.items()
        },
    }


def quantized(name: str, weight: Any, kind: str) -> dict[str, Any]:
    """The tensors that stand for one. Vectors stay in f16."""
    if kind == "f16" or weight.ndim == 1:
        return {name: weight.astype(jnp.float16)}
    rows, most = len(weight), 127 if kind == "int8" else 7
    groups = weight.astype(jnp.float32).reshape(
        rows, -1, GROUP if kind == "int4" else weight.shape[1]
    )
    scales = jnp.maximum(abs(groups).max(-1) / most, 1e-6).astype(jnp.float16)
    steps = jnp.clip(jnp.round(groups / scales[..., None]), -most, most).reshape(rows, -1)
    if kind == "int8":
        return {name: steps.astype(jnp.int8), f"{name}_scale": scales}
    nibbles = (steps + 8).astype(jnp.uint8)
    return {name: nibbles[:, ::2] | nibbles[:, 1::2] << 4, f"{name}_scale": scales}


def widened(weights: Weights, name: str, rows: Any = slice(None)) -> Array:
    """A weight in f32. The compiler does this where the weight is read, and stores nothing."""
    weight = weights[name][rows]
    if weight.dtype == jnp.float16:
        return weight.astype(jnp.float32)
    if weight.dtype == jnp.uint8:
        weight = (weight[..., None] >> jnp.arange(0, 8, 4, jnp.uint8) & 15).astype(jnp.int8) - 8
    scales = weights[f"{name}_scale"][rows].astype(jnp.float32)
    return (weight.reshape(*scales.shape, -1) * scales[..., None]).reshape(len(scales), -1)


def linear(x: Array, weights: Weights, name: str) -> Array:
    return jnp.einsum("ti,oi->to", x, widened(weights, f"{name}.weight"))


def normalized(x: Array, weights: Weights, name: str, epsilon: float) -> Array:
    scale = jax.lax.rsqrt(jnp.mean(x * x, -1, keepdims=True) + epsilon)
    return x * scale * widened(weights, f"{name}.weight")


def rotated(x: Array, cosines: Array, sines: Array) -> Array:
    """x is tokens by heads by depth."""
    halves = x.reshape(*x.shape[:2], 2, -1)
    turned = halves[:, :, ::-1] * jnp.arange(-1.0, 2.0, 2.0)[:, None]
    return (halves * cosines[:, None, None] + turned * sines[:, None, None]).reshape(x.shape)


def transformer(
    config: Config, tokens: Array, position: Array, cache: Cache, weights: Weights
) -> Any:
    """The hidden states of tokens that stand from `position` on, and the cache with their rows."""
    epsilon, (groups, context, depth) = config["rms_norm_eps"], cache[0][0].shape
    theta = config.get("rope_theta") or config["rope_parameters"]["rope_theta"]
    places = position + jnp.arange(len(tokens))
    angles = places[:, None] * jnp.asarray(theta ** -(np.arange(0, depth, 2) / depth), jnp.float32)

    @jax.jit
    def layer(x: Array, places: Array, turn: Any, cache: Any, own: Weights) -> Any:
        normal = normalized(x, own, "input_layernorm", epsilon)
        q, k, v = (
            linear(normal, own, f"self_attn.{name}_proj").reshape(len(x), -1, depth)
            for name in "qkv"
        )
        cache = [
            jax.lax.dynamic_update_slice_in_dim(
                old,
                new.swapaxes(0, 1).astype(old.dtype),
                places[0],
                1,
                allow_negative_indices=False,
            )
            for old, new in zip(cache, (rotated(k, *turn), v), strict=True)
        ]
        keys, values = (each.astype(jnp.float32) for each in cache)
        q = rotated(q, *turn).reshape(len(x), groups, -1, depth)
        scores = jnp.einsum("tghd,gsd->ghts", q, keys) * depth**-0.5
        seen = jnp.arange(context) <= places[:, None]
        attention = jax.nn.softmax(jnp.where(seen, scores, -1e30))
        mixed = jnp.einsum("ghts,gsd->tghd", attention, values).reshape(x.shape)
        x += linear(mixed, own, "self_attn.o_proj")
        normal = normalized(x, own, "post_attention_layernorm", epsilon)
        gated = jax.nn.silu(linear(normal, own, "mlp.gate_proj")) * linear(
            normal, own, "mlp.up_proj"
        )
        return x + linear(gated, own, "mlp.down_proj"), cache

    x, turn = widened(weights, EMBEDDING, tokens), (jnp.cos(angles), jnp.sin(angles))
    for number in range(config["num_hidden_layers"]):
        prefix = f"model.layers.{number}."
        own = {k.removeprefix(prefix): w for k, w in weights.items() if k.startswith(prefix)}
        x, cache[number] = layer(x, places, turn, cache[number], own)
    return x, cache


def decode(config: Config, token: Array, position: Array, cache: Cache, weights: Weights) -> Any:
    """Takes one token, and gives the likeliest next one."""
    x, cache = transformer(config, token[None], position, cache, weights)
    x = normalized(x, weights, "model.norm", config["rms_norm_eps"])
    [logits] = linear(x, weights, "model.embed_tokens")
    return logits.argmax(), position + 1, logits, cache


def prefill(config: Config, tokens: Array, position: Array, cache: Cache, weights: Weights) -> Any:
    """Puts a part of the prompt in the cache. Padding does no harm: later tokens overwrite it."""
    return transformer(config, tokens, position, cache, weights)[1]


def cache_of(config: Config, context: int) -> tuple[tuple[int, ...], list[str]]:
    """The shape of each tensor of the cache, and their names."""
    depth = config["hidden_size"] // config["num_attention_heads"]
    layers = range(config["num_hidden_layers"])
    names = [f"{kind}{number}" for number in layers for kind in ("keys", "values")]
    return (config["num_key_value_heads"], context, depth), names


def export(config: Config, kind: str = "f16", context: int = 512) -> str:
    if not config["tie_word_embeddings"]:
        raise ValueError("the model's last layer must share the embedding's weights")
    weights = {}
    for name, shape in shapes(config).items():
        convert = functools.partial(quantized, name, kind=kind)
        weights |= jax.eval_shape(convert, jax.ShapeDtypeStruct(shape, jnp.float32))
    shape, held = cache_of(config, context)
    cache = [[jax.ShapeDtypeStruct(shape, jnp.float16)] * 2] * config["num_hidden_layers"]

    def text(function: Any, first: str, tokens: Array, results: list[str]) -> str:
        jitted = jax.jit(functools.partial(function, config), keep_unused=True)
        lowered = jitted.lower(tokens, jnp.int32(0), cache, weights)
        arguments = [first, "position", *held, *sorted(weights)]
        return function_text(function.__name__, lowered, arguments, [*results, *held], held)

    options = 'webgpu.functions = ["decode", "prefill"], webgpu.parameters = ["model.*"]'
    return "".join(
        [
            f"// From samples/tools/export_smollm.py, with JAX {jax.__version__}.\n",
            f"module attributes {{{options}}} {{\n",
            text(decode, "token", jnp.int32(0), ["token", "position", "logits"]),
            text(prefill, "tokens", jnp.zeros(PREFILL, jnp.int32), []),
            *(zeroed_global(name, shape, "f16") for name in held),
            "}\n",
        ]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("-o", dest="out", type=Path, required=True)
    parser.add_argument("--weights", choices=("f16", "int8", "int4"), default="f16")
    parser.add_argument("--context", type=int, default=512, help="the most tokens in all")
    flags = parser.parse_args()
    described = json.loads((flags.checkpoint / "config.json").read_bytes())
    flags.out.write_text(export(described, flags.weights, flags.context))
    checkpoint = flags.checkpoint / "model.safetensors"
    if flags.weights != "f16" and checkpoint.exists():
        tensors = {
            name: np.asarray(tensor)
            for pair in load_file(checkpoint).items()
            for name, tensor in quantized(*pair, flags.weights).items()
        }
        save_file(tensors, flags.out.with_suffix(".safetensors"))
