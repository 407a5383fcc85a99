"""What is timed. Every tensor is f32, and images are NCHW.

A workload's `kind` names a function in each of `stablehlo`, `references` and the peers, and its
`options` are that function's keywords.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Shape: TypeAlias = tuple[int, ...]

_SMALL_EXTENT = 16


@dataclass(frozen=True)
class Workload:
    name: str
    kind: str
    shapes: list[Shape]
    options: dict[str, Any] = field(default_factory=dict)

    def inputs(self) -> list[Array]:
        # A mean above zero keeps long sums away from it, where no error can be told.
        mean = np.float32(self.kind == "total")
        generator = np.random.default_rng(0)
        return [generator.standard_normal(shape, np.float32) + mean for shape in self.shapes]

    def small(self) -> Workload:
        """The same, but quick on a software adapter."""
        shapes = [tuple(min(extent, _SMALL_EXTENT) for extent in shape) for shape in self.shapes]
        return replace(self, shapes=shapes)


CORE = [
    Workload("mm1024", "matmul", [(1024, 1024)] * 2),
    Workload("mm4096", "matmul", [(4096, 4096)] * 2),
    Workload("matvec", "matmul", [(1, 4096), (4096, 4096)]),
    Workload("conv", "conv", [(8, 64, 56, 56), (64, 64, 3, 3)]),
    Workload("softmax", "softmax", [(4096, 4096)]),
    Workload("layernorm", "layernorm", [(4096, 1024), (1024,), (1024,)]),
    Workload("sum", "total", [(2**25,)], {"axis": 0}),
    Workload("gelu", "gelu", [(2**24,)] * 3),
    Workload("transpose", "transpose", [(4096, 4096)]),
    Workload("attention", "attention", [(12, 512, 64)] * 3),
]
SHAPES = [
    Workload("mm_prime", "matmul", [(1021, 1031), (1031, 1019)]),
    Workload("mm_nt", "matmul", [(1024, 1024)] * 2, {"transposed": (False, True)}),
    Workload("mm_tn", "matmul", [(1024, 1024)] * 2, {"transposed": (True, False)}),
    Workload("mm_batched", "matmul", [(64, 128, 256), (64, 256, 128)]),
    Workload("mm_skinny", "matmul", [(16, 8192), (8192, 1024)]),
    Workload("conv_strided", "conv", [(8, 64, 56, 56), (128, 64, 3, 3)], {"stride": 2}),
    Workload("depthwise", "conv", [(8, 128, 56, 56), (128, 1, 3, 3)]),
    Workload("maxpool", "maxpool", [(8, 64, 112, 112)]),
    Workload("softmax_long", "softmax", [(128, 131072)]),
    Workload("column_sum", "total", [(8192, 2048)], {"axis": 0}),
]
MODELS = [Workload(name, "model", []) for name in ("resnet18", "minilm")]
GROUPS = {"core": CORE, "shapes": SHAPES, "models": MODELS}
