"""Takes the weights out of MLIR text, and leaves a named hole for each."""

from __future__ import annotations

import math
import re

from compiler_bridge.runtime.elements import OWN_DTYPES, Array, own_elements, packed_size
from compiler_bridge.runtime.weights import SAFETENSORS_TYPES

_CONSTANT = re.compile(
    r'(?:dense_resource<(?P<name>[^>"]+|"[^"]*")>|dense<"0x(?P<hex>[0-9A-Fa-f]*)">)'
    r"(?P<type> : tensor<(?P<shape>(?:\d+x)*)(?P<dtype>\w+(?:<\w+>)?)>)"
)
_BLOB = re.compile(r'^\s*([^\s:"]+|"[^"]*"): "0x[0-9A-Fa-f]{8}([0-9A-Fa-f]*)"', re.MULTILINE)
_SMALL_BYTES = 256
"""A constant of no more stays in the text, where the compiler can fold it or read it as sizes."""


def without_weights(source: str) -> tuple[str, dict[str, Array]]:
    """The source must be as MLIR prints it."""
    text, _, section = source.partition("\n{-#\n")
    blobs = dict(_BLOB.findall(section))
    weights: dict[str, Array] = {}

    def replaced(constant: re.Match[str]) -> str:
        digits = constant["hex"] or blobs.get(constant["name"])
        dtype = constant["dtype"].replace("si", "i")
        if digits is None or dtype not in OWN_DTYPES:
            return constant[0]
        shape, data = tuple(map(int, constant["shape"].split("x")[:-1])), bytes.fromhex(digits)
        is_whole = len(data) == math.prod(shape) * packed_size(dtype)
        if dtype == "i1" and constant["name"] and len(data) <= _SMALL_BYTES:
            return (
                f"dense<{own_elements(data, dtype).reshape(shape).tolist()}>".lower()
                + constant["type"]
            )
        if len(data) <= _SMALL_BYTES or not is_whole or dtype not in SAFETENSORS_TYPES.values():
            return f'dense<"0x{digits}">{constant["type"]}'
        array = own_elements(data, dtype).reshape(shape)
        name = (constant["name"] or f"constant_{len(weights)}").strip('"')
        # One blob may be read with several shapes, which a checkpoint must hold apart.
        while name in weights and (weights[name].shape, weights[name].dtype) != (
            shape,
            array.dtype,
        ):
            name += "_"
        weights[name] = array
        spelled = name if re.fullmatch(r"[A-Za-z_][\w.$]*", name, re.ASCII) else f'"{name}"'
        return f"dense_resource<{spelled}>{constant['type']}"

    return _CONSTANT.sub(replaced, text).rstrip() + "\n", weights
