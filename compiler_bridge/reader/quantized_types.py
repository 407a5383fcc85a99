"""Reads `!quant.uniform<i8<-127:127>:f32:1, {0.5:3, 0.25}>`. A ValueError says what is wrong."""

from __future__ import annotations

import math
import re

from compiler_bridge.ir.quantized_type import Quantization, QuantizedType
from compiler_bridge.ir.types import DYNAMIC, bit_width, is_float, is_integer, is_unsigned
from compiler_bridge.reader.elements import number_of

PREFIX = "!quant.uniform<"

_FORM = re.compile(
    r"(?P<sign>ui|si|u|i)(?P<bits>\d{1,2})(?:<(?P<least>[^:<>]+):(?P<greatest>[^:<>]+)>)?"
    r":(?P<expressed>\w+)(?:,(?P<one>[^{},]+)|:(?P<axis>\d{1,2}),\{(?P<each>[^{}]+)\})>",
    re.ASCII,
)


def quantized_type(spelling: str, shape: tuple[int, ...]) -> QuantizedType:
    match = _FORM.fullmatch("".join(spelling.removeprefix(PREFIX).split()))
    if match is None:
        raise ValueError(
            "expected a quantized type with one scale, as in !quant.uniform<i8:f32, 0.5:3>, "
            "or with one for each place of an axis, as in !quant.uniform<i8:f32:1, {0.5, 0.25:3}>"
        )
    storage, expressed = f"{'u' * (match['sign'][0] == 'u')}i{match['bits']}", match["expressed"]
    if not (is_integer(storage) and 4 <= bit_width(storage) <= 32 and is_float(expressed)):
        raise ValueError("a quantized type stores 4, 8, 16 or 32 bits, which stand for a float")
    count = 1 << bit_width(storage)
    lowest = 0 if is_unsigned(storage) else -count // 2

    def stored(text: str | None, default: int) -> int:
        number = default if text is None else int(number_of(text, "i64"))
        if not lowest <= number < lowest + count:
            raise ValueError(f"{number} does not fit in {storage}")
        return number

    least, greatest = stored(match["least"], lowest), stored(match["greatest"], lowest + count - 1)
    pairs = [pair.partition(":") for pair in (match["one"] or match["each"]).split(",")]
    scales = tuple([float(number_of(scale, "f64")) for scale, _, _ in pairs])
    if least >= greatest or not all(0 < scale < math.inf for scale in scales):
        raise ValueError("a quantized type needs a range of integers, and scales above 0")
    axis = None if match["axis"] is None else int(match["axis"])
    if axis is not None and (axis >= len(shape) or shape[axis] not in (DYNAMIC, len(scales))):
        raise ValueError(f"these {len(scales)} scales do not fit axis {axis} of the tensor")
    zero_points = tuple([stored(zero_point or None, 0) for _, _, zero_point in pairs])
    return QuantizedType(
        shape, Quantization(storage, least, greatest, expressed, axis, scales, zero_points)
    )
