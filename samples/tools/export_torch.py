"""Export the PyTorch samples through torch-mlir."""

from __future__ import annotations

from importlib.metadata import version

import torch
from sample_files import arguments, write_expected, write_source
from torch import Tensor, nn
from torch_mlir import fx


class TransformerBlock(nn.Module):
    def __init__(self, width: int = 16, heads: int = 2) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Linear(width, width)
        self.network = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )

    def forward(self, x: Tensor) -> Tensor:
        queries, keys, values = self.project(x).view(len(x), 3, self.heads, -1).permute(1, 2, 0, 3)
        weights = torch.softmax(queries @ keys.mT / keys.shape[-1] ** 0.5, -1)
        x = x + self.merge((weights @ values).transpose(0, 1).flatten(1))
        return x + self.network(x)


def convolution_block() -> nn.Module:
    norm = nn.BatchNorm2d(8)
    for statistic in (norm.running_mean, norm.running_var):
        statistic.uniform_(0.1, 0.5)
    return nn.Sequential(
        nn.Conv2d(3, 8, 3, padding=1),
        norm,
        nn.ReLU6(),
        nn.Conv2d(8, 8, 3, padding=1, groups=8),
        nn.ReLU(),
        nn.Conv2d(8, 4, 1),
        nn.MaxPool2d(2),
    )


def export(name: str, model: nn.Module, dialect: str, script: str = "export_torch.py") -> None:
    inputs = [torch.tensor(x) for x in arguments(name)]
    module = fx.export_and_import(model.eval(), *inputs, output_type=dialect)
    origin = f"Made by samples/tools/{script}, with torch-mlir {version('torch-mlir')}."
    write_source(name, origin, str(module))
    write_expected(name, [("f32", model(*inputs).detach().numpy())])


if __name__ == "__main__":
    torch.manual_seed(0)
    export("torch_transformer", TransformerBlock(), "linalg-on-tensors")
    export("torch_tosa", convolution_block(), "tosa")
