"""The type of a memref. Only source ops have it: the lowering turns memory into tensors."""

from __future__ import annotations

from typing import NamedTuple

from compiler_bridge.ir.types import Type


class Strided(NamedTuple):
    """Where the elements lie in their buffer. None stands for `?`."""

    strides: tuple[int | None, ...]
    offset: int | None

    def __str__(self) -> str:
        *strides, offset = ("?" if n is None else str(n) for n in (*self.strides, self.offset))
        return f"strided<[{', '.join(strides)}]{f', offset: {offset}' * (self.offset != 0)}>"


class MemrefType(Type):
    """`lanes` is the shape of an element that is a vector. An unranked memref has the shape ()."""

    is_ranked: bool
    lanes: tuple[int, ...] | None
    layout: Strided | None
    space: str | None

    def __init__(
        self,
        dtype: str,
        shape: tuple[int, ...] | None,
        lanes: tuple[int, ...] | None = None,
        layout: Strided | None = None,
        space: str | None = None,
    ) -> None:
        super().__init__("memref", dtype, shape or ())
        own = {"is_ranked": shape is not None, "lanes": lanes, "layout": layout, "space": space}
        vars(self).update(own, data=(*self.data, *own.values()))

    @property
    def element(self) -> Type:
        if self.lanes is None:
            return Type("scalar", self.dtype)
        return Type("vector", self.dtype, self.lanes)

    def __str__(self) -> str:
        extents = "".join(f"{n}x" if isinstance(n, int) and n >= 0 else "?x" for n in self.shape)
        extras = "".join(f", {extra}" for extra in (self.layout, self.space) if extra is not None)
        return f"memref<{extents if self.is_ranked else '*x'}{self.element}{extras}>"

    __repr__ = __str__
