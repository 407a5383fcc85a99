"""Types, and the aliases that stand for types and attributes."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from typing import Any, NamedTuple, cast

from xdsl.ir.affine import AffineMap

from compiler_bridge.ir.memref_type import MemrefType, Strided
from compiler_bridge.ir.types import DYNAMIC, ELEMENTS, Type, scalar
from compiler_bridge.limits import Limits
from compiler_bridge.reader import quantized_types
from compiler_bridge.reader.layouts import strides_of
from compiler_bridge.reader.scanner import Scanner, shortened

UNREAD = Type("opaque", "!unread")
"""The type of a result of an op that could not be read, until a use says what it is."""

_ELEMENT = re.compile(r"[su]?i\d+|f\d+(E\d\w*)?|bf16|tf32|index|none")
_EXTENT = re.compile(r"\s*+(\d++|\?|\*)\s*+x", re.ASCII)
_CONTAINERS = ("tensor", "vector", "memref", "complex", "tuple")
_MAX_RANK = 64
_SCALABLE = (
    "scalable vectors are not supported, since WebGPU has no vscale: "
    "write a fixed size, such as vector<4xf32> for vector<[4]xf32>"
)


class Alias(NamedTuple):
    """`depth` (beyond the name's own level) and `size` count the aliases within, written out."""

    value: Any
    depth: int
    size: int


class TypeParser(Scanner, ABC):
    def __init__(self, source: str, limits: Limits) -> None:
        super().__init__(source, limits)
        self.aliases: dict[str, Alias] = {}
        self.alias_size = 0
        self._types = {dtype: scalar(dtype) for dtype in ELEMENTS}

    @abstractmethod
    def attribute(self) -> Any:
        """A memref's type holds attributes."""

    def alias(self) -> Any:
        name = self.token
        if name not in self.aliases:
            self.fail(f"{shortened(name)} is not defined above this line")
        value, depth, size = self.aliases[name]
        self.descend(depth)
        self.depth -= depth
        self.alias_size += size
        self.take()
        return value

    def at_type(self) -> bool:
        token = self.token
        return (
            token in self._types
            or token in _CONTAINERS
            or token.startswith(("!", "tensor<"))
            or _ELEMENT.fullmatch(token) is not None
        )

    def type(self) -> Type:
        token = self.token
        known = self._types.get(token)
        if known is not None:
            self.take()
            return known
        self.descend()
        found = self._new_type()
        self.depth -= 1
        if token.startswith("tensor<"):
            self._types[token] = found
        return found

    def types(self) -> list[Type]:
        """`f32, i32`"""
        return self.separated(self.type)

    def result_types(self) -> list[Type]:
        """What follows an arrow: `f32`, or `(f32, i32)`."""
        return self.listed("(", self.type) if self.token == "(" else [self.type()]

    def function_type(self) -> tuple[list[Type], list[Type]]:
        """`(f32, f32) -> i1`"""
        inputs = self.listed("(", self.type)
        self.expect("->")
        return inputs, self.result_types()

    def _new_type(self) -> Type:
        token = self.token
        if token.startswith("tensor<"):
            self.seek(self.start + len("tensor"))
            return self._shaped("tensor")
        if token.startswith("!"):
            return self._dialect_type()
        if not self.at_type():
            self.expected("a type")
        self.take()
        if token == "tensor":
            return self._shaped("tensor")
        if token == "vector":
            return self._shaped("vector")
        if token == "memref":
            return self._memref()
        if token == "tuple":
            return Type("tuple", "", members=tuple(self.listed("<", self.type)))
        if token == "complex":
            self.expect("<")
            part = self.type()
            self.expect(">")
            return scalar(f"complex<{part}>")
        return scalar(token.removeprefix("s"))

    def _dialect_type(self) -> Type:
        if "." not in self.token and self.peek() != "<":
            aliased: Type = self.alias()
            return aliased
        name = self.take()
        if name == "!spirv.struct":
            self.expect("<")
            members = self.listed("(", self.type)
            self.expect(">")
            return Type("tuple", "", members=tuple(members))
        return Type("opaque", name + self.skip_brackets() if self.token == "<" else name)

    def _extents(self) -> list[str]:
        """`<2x?x`, up to the element type."""
        if self.token != "<":
            self.expected("'<'")
        offset = self.start + 1
        extents = []
        while match := _EXTENT.match(self.source, offset):
            extents.append(match[1])
            offset = match.end()
        self.seek(offset)
        if self.token == "[":
            self.fail(_SCALABLE)
        if not self.at_type():
            self.expected("sizes and an element type, as in tensor<2x?xf32>")
        return extents

    def _memref(self) -> Type:
        start = self.start - len("memref")
        extents = self._extents()
        offset, element = self.start, self.type()
        if element.container not in ("scalar", "vector"):
            self.fail("the elements of a memref must be numbers or vectors", offset)
        shape = None if extents == ["*"] else self._shape(extents, start)
        layout = space = None
        while self.accept(","):
            offset, extra = self.start, self.attribute()
            if isinstance(extra, AffineMap | Strided):
                layout = strides_of(extra) if isinstance(extra, AffineMap) else extra
                if layout and len(layout.strides) != len(shape or ()):
                    self.fail("a layout must have one stride for each dimension", offset)
            elif extra != 0:
                space = str(extra)
        self.expect(">")
        lanes = cast("tuple[int, ...]", element.shape) if element.container == "vector" else None
        return MemrefType(element.dtype, shape, lanes, layout, space)

    def _shaped(self, container: str) -> Type:
        start = self.start
        extents = self._extents()
        offset, element = self.start, self.type()
        if element.container not in ("scalar", "opaque"):
            self.fail(f"the elements of a {container} must be scalars", offset)
        # An encoding, such as bounds or sparsity, does not change the elements.
        if self.accept(","):
            self.take()
            if self.token in ("<", "{"):
                self.skip_brackets()
        self.expect(">")
        if extents == ["*"] and container == "tensor":
            return Type("unranked", element.dtype)
        shape = self._shape(extents, start - len(container))
        if container == "tensor" and element.dtype.startswith(quantized_types.PREFIX):
            try:
                return quantized_types.quantized_type(element.dtype, shape)
            except ValueError as error:
                self.fail(str(error), offset)
        if container == "tensor":
            return Type("tensor", element.dtype, shape)
        if DYNAMIC in shape:
            self.fail("a vector's sizes must be numbers", start)
        return Type("vector", element.dtype, shape)

    def _shape(self, extents: list[str], start: int) -> tuple[int, ...]:
        if "*" in extents:
            self.fail("'*' stands for a tensor's whole shape, as in tensor<*xf32>", start)
        if len(extents) > _MAX_RANK:
            self.fail(f"a tensor may have at most {_MAX_RANK} dimensions", start)
        if any(len(extent) > 19 for extent in extents):
            self.exceed("max_tensor_elements", "this tensor has too many elements", start)
        shape = tuple(DYNAMIC if extent == "?" else int(extent) for extent in extents)
        count = math.prod(extent for extent in shape if extent > 0)
        if count > self.limits.max_work:
            problem = f"this tensor has {count} elements, too many to store (max_tensor_elements)"
            self.exceed("max_work", f"{problem} or to compute", start)
        return shape
