"""The element table: each type's form on the host, in a thread's registers and in a buffer.

An element type, or *dtype*, is its MLIR spelling: "f32", "ui8", "complex<f32>".
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

WORD_BITS = 32
WORD_PAIR = "vector<2xi32>"
FLOAT_PAIR = "vector<2xf32>"

Storage: TypeAlias = Literal["word", "packed"]
"""Whether a narrow element takes a whole word of a buffer, or only its own width."""


class FloatFormat(NamedTuple):
    """Bits of precision, and the least and the greatest exponent of a normal number."""

    precision: int
    least_exponent: int
    greatest_exponent: int
    specials: Literal["ieee", "finite", "no_negative_zero", "exponent"] = "ieee"
    """All but `ieee` lack infinities. `finite` gives its greatest code to NaN, `no_negative_zero`
    gives it that of -0, and `exponent` has no mantissa, no sign and no zero."""

    @property
    def mantissa_bits(self) -> int:
        return self.precision - 1

    @property
    def bias(self) -> int:
        return 1 - self.least_exponent

    @property
    def greatest(self) -> float:
        """The greatest finite number."""
        short_by = (1 + (self.specials == "finite")) * 2.0**-self.mantissa_bits
        return (2 - short_by) * 2.0**self.greatest_exponent


class Element(NamedTuple):
    kind: Literal["integer", "float", "complex"]
    bits: int
    host: str
    """The `struct` format of one element in a constant's bytes; for a float, maybe of its bits."""
    register: str
    """The dtype, among those that WGSL has, that holds it in a thread."""
    format: FloatFormat | None = None
    program_version: int = 1
    """The first version of the Program that has it."""

    @property
    def is_native(self) -> bool:
        """Whether Python's `struct` knows its values, and not only its bits."""
        return self.bits >= 8 and (self.kind == "integer" or self.host[0] in "efd")

    @property
    def words(self) -> int:
        """The words that its register form takes."""
        return 2 if self.register in (WORD_PAIR, FLOAT_PAIR) else 1

    def stored_bits(self, storage: Storage) -> int:
        """The bits that it takes in a buffer. A packed i1 is a byte, as on the host."""
        if storage == "packed" and self.bits < WORD_BITS:
            return 8 if self.bits == 1 else self.bits
        return WORD_BITS * self.words


def _float8(format: FloatFormat) -> Element:
    return Element("float", 8, "B", "f32", format, program_version=2)


ELEMENTS = {
    "i1": Element("integer", 1, "?", "i1"),
    "i4": Element("integer", 4, "b", "i32", program_version=2),
    "i8": Element("integer", 8, "b", "i32"),
    "i16": Element("integer", 16, "h", "i32"),
    "i32": Element("integer", 32, "i", "i32"),
    "i64": Element("integer", 64, "q", WORD_PAIR),
    "index": Element("integer", 64, "q", WORD_PAIR),
    "ui4": Element("integer", 4, "B", "i32", program_version=2),
    "ui8": Element("integer", 8, "B", "i32"),
    "ui16": Element("integer", 16, "H", "i32"),
    "ui32": Element("integer", 32, "I", "i32"),
    "ui64": Element("integer", 64, "Q", WORD_PAIR),
    "f8E3M4": _float8(FloatFormat(5, -2, 3)),
    "f8E4M3": _float8(FloatFormat(4, -6, 7)),
    "f8E4M3FN": _float8(FloatFormat(4, -6, 8, "finite")),
    "f8E4M3FNUZ": _float8(FloatFormat(4, -7, 7, "no_negative_zero")),
    "f8E4M3B11FNUZ": _float8(FloatFormat(4, -10, 4, "no_negative_zero")),
    "f8E5M2": _float8(FloatFormat(3, -14, 15)),
    "f8E5M2FNUZ": _float8(FloatFormat(3, -15, 15, "no_negative_zero")),
    "f8E8M0FNU": _float8(FloatFormat(1, -127, 127, "exponent")),
    "f16": Element("float", 16, "e", "f32", FloatFormat(11, -14, 15)),
    "bf16": Element("float", 16, "H", "f32", FloatFormat(8, -126, 127)),
    "f32": Element("float", 32, "f", "f32", FloatFormat(24, -126, 127)),
    "f64": Element("float", 64, "d", "f32", FloatFormat(53, -1022, 1023)),
    "complex<f32>": Element("complex", 64, "ff", FLOAT_PAIR),
    "complex<f64>": Element("complex", 128, "dd", FLOAT_PAIR),
}


def float_format(dtype: str) -> FloatFormat:
    format = ELEMENTS[dtype].format
    assert format is not None
    return format


def register_dtype(dtype: str) -> str:
    """What holds a dtype in a thread. A vector of registers holds itself."""
    return ELEMENTS[dtype].register if dtype in ELEMENTS else dtype


def vector_dtype(lanes: int, dtype: str) -> str:
    """In a kernel, a short vector is a scalar value whose dtype is `vector<4xf32>` or the like."""
    return dtype if lanes == 1 else f"vector<{lanes}x{dtype}>"


def split_vector(dtype: str) -> tuple[int, str]:
    """The inverse of `vector_dtype`."""
    if not dtype.startswith("vector<"):
        return 1, dtype
    lanes, _, lane = dtype[len("vector<") : -1].partition("x")
    return int(lanes), lane
