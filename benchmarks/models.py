"""ResNet-18 and MiniLM at batch 1, with seeded random weights. Needs torch and transformers.

`python -m benchmarks.models DIR`, which needs torch-mlir too, writes them as MLIR without weights.
Each `dense_resource` there is named for the tensor that fills it at load.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.workloads import MODELS, Array

_TOKENS, _USED_TOKENS, _VOCABULARY = 128, 96, 30522


class ResNet18(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        from transformers import ResNetConfig, ResNetForImageClassification

        super().__init__()
        sizes = {"depths": [2] * 4, "hidden_sizes": [64, 128, 256, 512], "num_labels": 1000}
        self.network = ResNetForImageClassification(ResNetConfig(layer_type="basic", **sizes))

    def forward(self, image: Any) -> Any:
        return self.network(image).logits


class SentenceEncoder(torch.nn.Module):  # type: ignore[misc]
    """The architecture of all-MiniLM-L6-v2: BERT, a mean over the tokens, and unit length.

    The usual attention and mask export as ops that ONNX Runtime runs on the CPU, which would be
    unfair to it. `plain` spells them in ops that it has on WebGPU.
    """

    def __init__(self, plain: bool) -> None:
        from transformers import BertConfig, BertModel

        super().__init__()
        sizes = {"hidden_size": 384, "intermediate_size": 1536, "vocab_size": _VOCABULARY}
        config = BertConfig(num_hidden_layers=6, num_attention_heads=12, **sizes)
        self.bert = BertModel(config, add_pooling_layer=False)
        self.bert.set_attn_implementation("eager" if plain else "sdpa")
        self.plain = plain
        # torch-mlir exports only the buffers that are persistent.
        for name, buffer in list(self.bert.embeddings.named_buffers()):
            self.bert.embeddings.register_buffer(name, buffer.contiguous(), persistent=True)

    def forward(self, tokens: Any, mask: Any, segments: Any) -> Any:
        seen = (mask.float()[:, None, None] - 1) * 1e30 if self.plain else mask
        states = self.bert(tokens, attention_mask=seen, token_type_ids=segments)[0]
        used = mask.unsqueeze(-1).to(states.dtype)
        return torch.nn.functional.normalize((states * used).sum(1) / used.sum(1).clamp(min=1e-9))


def build(name: str, plain: bool = False) -> Any:
    model = ResNet18() if name == "resnet18" else SentenceEncoder(plain)
    generator = np.random.default_rng(0)
    for key, tensor in sorted(model.state_dict().items()):
        if tensor.is_floating_point():
            values = generator.standard_normal(tuple(tensor.shape))
            if tensor.ndim > 1:
                values /= np.sqrt(values[0].size)
            else:
                values = values / 10 + key.endswith(("weight", "running_var"))
            tensor.copy_(torch.from_numpy(values))
    return model.eval().requires_grad_(False)


def inputs(name: str) -> list[Array]:
    generator = np.random.default_rng(1)
    if name == "resnet18":
        return [generator.standard_normal((1, 3, 224, 224), np.float32)]
    mask = (np.arange(_TOKENS) < _USED_TOKENS).astype(np.int64)[None]
    return [generator.integers(_VOCABULARY, size=mask.shape), mask, np.zeros_like(mask)]


def tensors(name: str) -> tuple[Any, ...]:
    return tuple(map(torch.from_numpy, inputs(name)))


def expected(name: str) -> Array:
    return np.asarray(build(name)(*tensors(name)))


def weights(name: str) -> dict[str, bytes]:
    return {key: tensor.numpy().tobytes() for key, tensor in build(name).state_dict().items()}


def weightless_source(name: str) -> str:
    from torch_mlir import fx

    exported = torch.export.export(build(name), tensors(name))
    text = str(fx.export_and_import(exported, output_type="linalg-on-tensors"))
    code, _, blobs = text.partition("{-#")
    keys = {data: key for key, data in weights(name).items()}
    # A blob's first four bytes are its alignment.
    found = re.findall(r'([\w.]+): "0x\w{8}(\w*)"', blobs)
    renamed = {resource: keys[bytes.fromhex(digits)] for resource, digits in found}
    return re.sub(r"(?<=dense_resource<)[\w.]+", lambda match: renamed[match[0]], code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for model in MODELS:
        (folder / f"{model.name}.mlir").write_text(weightless_source(model.name), "utf-8")


if __name__ == "__main__":
    main()
