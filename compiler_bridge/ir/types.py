"""Types. An element type, or *dtype*, is its MLIR spelling: "f32", "ui8", "complex<f32>"."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from xdsl.ir import Data, TypeAttribute

from compiler_bridge.ir.index import Index

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

DYNAMIC = -1
"""A `?` extent in the source. The core has an index expression in its place."""

Container: TypeAlias = Literal["scalar", "tensor", "vector", "unranked", "tuple", "opaque"]


class Element(NamedTuple):
    kind: Literal["integer", "float", "complex"]
    bits: int
    packing: str
    """The `struct` format of one element in a constant's bytes."""


ELEMENTS = {
    "i1": Element("integer", 1, "?"),
    "i8": Element("integer", 8, "b"),
    "i16": Element("integer", 16, "h"),
    "i32": Element("integer", 32, "i"),
    "i64": Element("integer", 64, "q"),
    "index": Element("integer", 64, "q"),
    "ui8": Element("integer", 8, "B"),
    "ui16": Element("integer", 16, "H"),
    "ui32": Element("integer", 32, "I"),
    "ui64": Element("integer", 64, "Q"),
    "f16": Element("float", 16, "e"),
    "bf16": Element("float", 16, "H"),
    "f32": Element("float", 32, "f"),
    "f64": Element("float", 64, "d"),
    "complex<f32>": Element("complex", 64, "ff"),
    "complex<f64>": Element("complex", 128, "dd"),
}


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


_SCALARS = {dtype: Type("scalar", dtype) for dtype in ELEMENTS}


def scalar(dtype: str) -> Type:
    return _SCALARS.get(dtype) or Type("scalar", dtype)


def tensor(shape: Iterable[Index], dtype: str) -> Type:
    return Type("tensor", dtype, tuple(shape))


def is_float(dtype: str) -> bool:
    return dtype in ("f32", "f16", "bf16", "f64")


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
    return 2 if signless(dtype) == "i64" or is_complex(dtype) else 1
