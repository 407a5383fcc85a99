"""Types, and questions about their dtypes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from xdsl.ir import Data, TypeAttribute

from compiler_bridge.ir.elements import ELEMENTS as ELEMENTS
from compiler_bridge.ir.index import Index

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

DYNAMIC = -1
"""A `?` extent in the source. The core has an index expression in its place."""

Container: TypeAlias = Literal[
    "scalar", "tensor", "vector", "memref", "unranked", "tuple", "opaque"
]


class Type(Data[tuple[Any, ...]], TypeAttribute):
    """Any MLIR type. A scalar has the shape (); an opaque type has its spelling as its dtype."""

    name = "webgpu.type"

    container: Container
    dtype: str
    shape: tuple[Index, ...]
    members: tuple[Type, ...]

    def __init__(
        self,
        container: Container,
        dtype: str,
        shape: tuple[Index, ...] = (),
        members: tuple[Type, ...] = (),
    ) -> None:
        data = (container, dtype, shape, members)
        vars(self).update(data=data, container=container, dtype=dtype, shape=shape, members=members)

    @property
    def rank(self) -> int:
        return len(self.shape)

    def with_dtype(self, dtype: str) -> Type:
        return (
            scalar(dtype) if self.container == "scalar" else Type(self.container, dtype, self.shape)
        )

    def __str__(self) -> str:
        if self.container in ("scalar", "opaque"):
            return self.dtype
        if self.container == "tuple":
            return f"tuple<{', '.join(map(str, self.members))}>"
        if self.container == "unranked":
            return f"tensor<*x{self.dtype}>"
        extents = "".join(f"{n}x" if isinstance(n, int) and n >= 0 else "?x" for n in self.shape)
        return f"{self.container}<{extents}{self.dtype}>"

    __repr__ = __str__

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[Any, ...]:
        parser.raise_error("this type is written in MLIR's builtin syntax")

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self}>")


_FLOATS = {dtype for dtype, element in ELEMENTS.items() if element.kind == "float"}
_SCALARS = {dtype: Type("scalar", dtype) for dtype in ELEMENTS}


def scalar(dtype: str) -> Type:
    return _SCALARS.get(dtype) or _unlisted_scalar(dtype)


@lru_cache(maxsize=64)
def _unlisted_scalar(dtype: str) -> Type:
    return Type("scalar", dtype)


def tensor(shape: Iterable[Index], dtype: str) -> Type:
    return Type("tensor", dtype, tuple(shape))


def is_float(dtype: str) -> bool:
    return dtype in _FLOATS


def is_complex(dtype: str) -> bool:
    return dtype.startswith("complex<")


def is_integer(dtype: str) -> bool:
    return dtype in ELEMENTS and ELEMENTS[dtype].kind == "integer"


def is_unsigned(dtype: str) -> bool:
    return dtype.startswith("ui")


def bit_width(dtype: str) -> int:
    return ELEMENTS[dtype].bits


def signless(dtype: str) -> str:
    """The dtype as the core has it: without a sign, and with i64 for index."""
    return "i64" if dtype == "index" else dtype.removeprefix("u")


def part_dtype(dtype: str) -> str:
    """The dtype of a complex number's parts; any other dtype is its own."""
    return dtype[len("complex<") : -1] if is_complex(dtype) else dtype


def device_words(dtype: str) -> int:
    """The 32-bit words that an element takes in a buffer."""
    return ELEMENTS[dtype].words
