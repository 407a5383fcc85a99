"""Tensors of `!quant.uniform` elements: integers that stand for `(q - zero_point) * scale`."""

from __future__ import annotations

from typing import NamedTuple

from compiler_bridge.ir.index import Index
from compiler_bridge.ir.types import Type


class Quantization(NamedTuple):
    """With an `axis`, each place along it has a scale and a zero point of its own."""

    storage: str
    least: int
    greatest: int
    expressed: str
    axis: int | None
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]

    def __str__(self) -> str:
        pairs = ", ".join(
            f"{s:.17e}:{z}" for s, z in zip(self.scales, self.zero_points, strict=True)
        )
        storage = f"{self.storage.replace('ui', 'u')}<{self.least}:{self.greatest}>"
        parameters = f", {pairs}" if self.axis is None else f":{self.axis}, {{{pairs}}}"
        return f"!quant.uniform<{storage}:{self.expressed}{parameters}>"


class QuantizedType(Type):
    """Its dtype is that of the stored integers, which are all that a caller and the core see."""

    quantization: Quantization

    def __init__(self, shape: tuple[Index, ...], quantization: Quantization) -> None:
        super().__init__("tensor", quantization.storage, shape)
        vars(self).update(data=(*self.data, quantization), quantization=quantization)

    def __str__(self) -> str:
        return str(Type("tensor", str(self.quantization), self.shape))

    __repr__ = __str__


def quantization_of(type: Type) -> Quantization | None:
    return type.quantization if isinstance(type, QuantizedType) else None
