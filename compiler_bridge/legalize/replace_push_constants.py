"""WebGPU has no push constants, so they are packed in one uniform buffer.

A uniform array needs a stride of 16 bytes: word N is lane N % 4 of vector N / 4.
"""

from __future__ import annotations

from functools import cache, partial

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.core import KERNELS
from compiler_bridge.ir.ops import Op, Value, parent, walk
from compiler_bridge.ir.rewriting import rewrite
from compiler_bridge.ir.types import (
    ELEMENTS,
    device_words,
    is_complex,
    is_float,
    signless,
    tensor,
)
from compiler_bridge.program.format import PUSH_CONSTANT_GROUP

_LOAD = "hal.interface.constant.load"
_VECTOR = "vector<4xi32>"


def _word_count(dtype: str) -> int:
    return 1 if dtype == "index" else device_words(dtype)


def _shader(op: Op) -> Op:
    """The kernel that an op is in, or else its function."""
    while op.name not in KERNELS and (outer := parent(op)) and outer.name != "builtin.module":
        op = outer
    return op


def _vector_count(shader: Op) -> int:
    loads = (op for op in walk(shader.body) if op.name == _LOAD)
    types = ((op.ordinal, op.result.type.dtype) for op in loads)
    return int(max(ordinal + _word_count(dtype) - 1 for ordinal, dtype in types)) // 4 + 1


def _from_words(b: Builder, words: list[Value], dtype: str) -> Value:
    if dtype == "index":
        return b.op("arith.index_castui", words[0], dtype=dtype)
    if is_float(dtype) or is_complex(dtype):
        parts = [b.op("arith.bitcast", word, dtype="f32") for word in words]
        value = (
            parts[0] if is_float(dtype) else b.op("complex.create", *parts, dtype="complex<f32>")
        )
        return b.convert(value, dtype)
    if signless(dtype) == "i64":
        low, high = (b.convert(word, dtype, from_unsigned=True) for word in words)
        return b.op("arith.ori", low, b.op("arith.shli", high, b.like(high, 32)))
    return words[0] if signless(dtype) == "i32" else b.op("arith.trunci", words[0], dtype=dtype)


class _Loads:
    """Rewrites loads, with one binding for each block that has any."""

    def __init__(self) -> None:
        self._vector_count = cache(_vector_count)
        self._buffers: dict[Builder, Value] = {}

    def _buffer(self, b: Builder, load: Op) -> Value:
        if b not in self._buffers:
            type = tensor([self._vector_count(_shader(load))], _VECTOR)
            attrs = {"set": PUSH_CONSTANT_GROUP, "binding": 0, "descriptor_type": "uniform_buffer"}
            binding = Op("hal.interface.binding.subspan", (), [type], attrs, position=b.position)
            self._buffers[b] = b.insert(binding)[0]
        return self._buffers[b]

    def _word(self, b: Builder, load: Op, ordinal: int) -> Value:
        buffer, position = self._buffer(b, load), b.constant(ordinal // 4, "index")
        vector = b.op("tensor.extract", buffer, position, dtype=_VECTOR)
        return b.op("vector.extract", vector, dtype="i32", static_position=[ordinal % 4])

    def replace(self, b: Builder, load: Op) -> Value:
        type, first = load.result.type, load.ordinal
        if type.container != "scalar" or type.dtype not in ELEMENTS:
            raise Refusal(f"a push constant is a scalar number, not {type}")
        ordinals = range(first, first + _word_count(type.dtype))
        return _from_words(b, list(map(partial(self._word, b, load), ordinals)), type.dtype)


class ReplacePushConstants(Pass):
    name = "replace-push-constants"

    def apply(self, module: Op, compilation: Compilation) -> None:
        rewrite(module, {_LOAD: _Loads().replace})
