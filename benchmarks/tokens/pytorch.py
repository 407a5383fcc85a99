"""Hugging Face's Llama in PyTorch's eager mode, in f16, with its own cache."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
import transformers

from benchmarks import tokens as sizes
from benchmarks.tokens import Step, Weights


def prepare(weights: Weights) -> tuple[Step, Callable[[], dict[str, Any]]]:
    config = transformers.LlamaConfig(
        vocab_size=sizes.VOCABULARY,
        hidden_size=sizes.WIDTH,
        intermediate_size=sizes.HIDDEN,
        num_hidden_layers=sizes.LAYERS,
        num_attention_heads=sizes.HEADS,
        num_key_value_heads=sizes.GROUPS,
        rms_norm_eps=sizes.EPSILON,
        rope_theta=sizes.THETA,
        tie_word_embeddings=True,
    )
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = transformers.LlamaForCausalLM(config).eval()
    model.load_state_dict({name: torch.from_numpy(x) for name, x in weights.items()}, strict=False)
    model.to(device, torch.float16)
    cache = None

    def step(token: int, position: int) -> int:
        nonlocal cache
        with torch.inference_mode():
            given = torch.tensor([[token]], device=device)
            result = model(given, past_key_values=cache if position else None, use_cache=True)
            cache = result.past_key_values
            return int(result.logits[0, -1].argmax())

    return step, lambda: {"device": f"PyTorch {torch.__version__} on {device}"}
