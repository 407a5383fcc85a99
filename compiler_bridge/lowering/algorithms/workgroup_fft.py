"""A Stockham pass of a large radix, whose transforms are done in workgroup memory.

A *sequence* is the `radix` elements of one such transform. A workgroup holds several, and takes
them through *stages* of small radices by the same Stockham steps: a thread reads the inputs of a
*butterfly* into registers, all wait, and it writes the outputs back. The first stage reads the
tensor, and the last writes the result, so a pass goes through memory once.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from compiler_bridge.ir import threads
from compiler_bridge.ir.index import Index, ceil_divide
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Values
from compiler_bridge.ir.types import part_dtype
from compiler_bridge.lowering.algorithms.workgroups import PAIRS, THREADS, Lines, word
from compiler_bridge.lowering.context import Lowering

_STAGE_RADICES = (8, 4, 2, 3, 5, 7, 11, 13)
# Elements that lie apart are read for at least four sequences at once, which fills a memory sector.
_LONGEST_STRIDED = PAIRS // 4
_BANKS = 16


def _stages(length: int) -> list[int] | None:
    radices = []
    for radix in _STAGE_RADICES:
        while length % radix == 0:
            radices.append(radix)
            length //= radix
    if 8 in radices and 2 in radices:
        # A stage of 2 gives each thread four butterflies, and so much code.
        radices[radices.index(8)] = radices[radices.index(2)] = 4
    return radices if length == 1 else None


def pass_radices(length: int, is_contiguous: bool) -> list[int] | None:
    """Factors of the length, one a pass and of like size. None where a prime is too large."""
    if _stages(length) is None:
        return None
    if length <= (PAIRS if is_contiguous else _LONGEST_STRIDED):
        return [length]
    even = length ** (1 / math.ceil(math.log2(length) / math.log2(_LONGEST_STRIDED)))
    factors = (n for n in range(2, _LONGEST_STRIDED + 1) if length % n == 0)
    first = min(factors, key=lambda n: (n < even - 0.5, abs(n - even)))
    return [first, *(pass_radices(length // first, False) or ())]


class _Complex(NamedTuple):
    """In parts, so that a turn by a quarter costs nothing."""

    re: Value
    im: Value


class _Butterfly(NamedTuple):
    """Number `k` of a sequence, which is number `held` among its workgroup's."""

    exists: Value
    sequence: Index
    held: Index
    k: Index


class Roots(NamedTuple):
    """The roots of unity of the whole axis's length, and of the pass's radix."""

    of_length: Value
    of_radix: Value
    sign: int


class FftPass:
    """Joins transforms of length `done` into ones `radix` times as long, and scales the result."""

    def __init__(
        self, b: Lowering, x: Value, axis: int, roots: Roots, done: int, radix: int, scale: float
    ) -> None:
        self.b, self.x, self.roots, self.done, self.radix = b, x, roots, done, radix
        self.scale, self.lines = scale, Lines(x.type.shape, axis)
        self.remaining = b.static(self.lines.length) // (done * radix)
        self.count = self.lines.count * done * self.remaining
        self.together = PAIRS // radix

    def result(self) -> Value:
        groups = ceil_divide(self.count, self.together)
        return threads.launch(self.b, "fft", groups, THREADS, self._body, fresh=[self.x.type])[0]

    def _sequence(self, number: Index) -> tuple[Index, Index, Index]:
        """A sequence's line, its frequency so far, and its offset. Neighbours lie side by side."""
        stride = self.lines.stride
        rest, inner = number // stride, number % stride
        each = self.done * self.remaining
        return rest // each * stride + inner, rest % each // self.remaining, rest % self.remaining

    def _load(self, number: Index, k: Index) -> _Complex:
        b, (line, frequency, offset) = self.b, self._sequence(number)
        place = (frequency * self.radix + k) * self.remaining + offset
        z = _parts(b, b.load(self.x, self.lines.indices(line, place)))
        if self.done == 1:
            return z
        root = b.load(self.roots.of_length, [frequency * k * self.remaining])
        return _product(b, z, _parts(b, root))

    def _store(self, memory: Value, number: Index, k: Index, z: _Complex) -> None:
        b, (line, frequency, offset) = self.b, self._sequence(number)
        place = (frequency + self.done * k) * self.remaining + offset
        scaled = _scaled(b, z, self.scale)
        threads.write(b, memory, self.lines.position(line, place), _whole(b, scaled))

    def _slot(self, sequence: Index, place: Index) -> Index:
        """Mixing higher bits into the lowest spreads a strided read over the memory's banks."""
        b = self.b
        plain = b.index(sequence * self.radix + place)
        higher = b.op("arith.xori", word(b, "shrui", plain, 4), word(b, "shrui", plain, 8))
        mixed = b.op("arith.xori", plain, word(b, "andi", higher, _BANKS - 1))
        return b.as_index(mixed, 0, 2 * PAIRS)

    def _body(self, group: Index, thread: Index, memories: Values) -> None:
        b, done = self.b, 1
        shared = threads.alloc(b, "sequences", PAIRS, self.x.type.dtype)
        for radix in _stages(self.radix) or ():
            threads.comment(b, f"Join transforms of length {done}, {radix} at a time.")
            is_last = done * radix == self.radix
            firsts = range(0, self.together * self.radix // radix, THREADS)
            own = [self._butterfly(group, first + thread, radix, is_last) for first in firsts]
            outputs = [
                _transform(b, self._inputs(shared, x, done, radix), self.roots.sign) for x in own
            ]
            if done > 1 and not is_last:
                threads.barrier(b)
            for butterfly, values in zip(own, outputs, strict=True):
                write = partial(self._write, memories[0] if is_last else shared, is_last)
                threads.when(b, butterfly.exists, partial(write, butterfly, values))
            if not is_last:
                threads.barrier(b)
            done *= radix

    def _butterfly(self, group: Index, number: Index, radix: int, is_last: bool) -> _Butterfly:
        """Neighbouring threads take neighbouring sequences where those are nearer in the tensor."""
        b, each, together = self.b, self.radix // radix, self.together
        if self.lines.stride != 1 or self.remaining > 1 or (is_last and self.done > 1):
            held, k = number % together, number // together
        else:
            held, k = number // each, number % each
        sequence, exists = group * together + held, b.less(number, together * each)
        if is_last:
            exists = b.all([exists, b.less(sequence, self.count)])
        return _Butterfly(exists, sequence, held, k)

    def _inputs(self, shared: Value, own: _Butterfly, done: int, radix: int) -> list[_Complex]:
        b, span = self.b, self.radix // (done * radix)
        frequency = own.k // span
        places = [(frequency * radix + j) * span + own.k % span for j in range(radix)]
        if done == 1:
            return [self._load(own.sequence, place) for place in places]
        slots = [self._slot(own.held, place) for place in places]
        first, *others = [_parts(b, threads.read(b, shared, slot)) for slot in slots]
        roots = [b.load(self.roots.of_radix, [frequency * j * span]) for j in range(1, radix)]
        return [first, *(_product(b, z, _parts(b, w)) for z, w in zip(others, roots, strict=True))]

    def _write(
        self, memory: Value, is_last: bool, own: _Butterfly, outputs: list[_Complex]
    ) -> None:
        for j, z in enumerate(outputs):
            place = own.k + j * (self.radix // len(outputs))
            if is_last:
                self._store(memory, own.sequence, place, z)
            else:
                threads.write(self.b, memory, self._slot(own.held, place), _whole(self.b, z))


def _transform(b: Lowering, inputs: Sequence[_Complex], sign: int) -> list[_Complex]:
    """A short transform in registers."""
    count = len(inputs)
    if count % 2:
        return _odd_transform(b, inputs, sign)
    evens, odds = (_transform(b, inputs[first::2], sign) for first in (0, 1))
    turned = [_turned(b, z, Fraction(sign * k, count) % 1) for k, z in enumerate(odds)]
    pairs = list(zip(evens, turned, strict=True))
    return [join(b, *pair) for join in (_sum, _difference) for pair in pairs]


def _odd_transform(b: Lowering, inputs: Sequence[_Complex], sign: int) -> list[_Complex]:
    """Inputs k and -k meet the same cosine and opposite sines, and so do outputs j and -j."""
    count, add = len(inputs), partial(_sum, b)
    halves = range(1, (count + 1) // 2)
    sums = [_sum(b, inputs[k], inputs[-k]) for k in halves]
    differences = [_difference(b, inputs[k], inputs[-k]) for k in halves]
    outputs = [reduce(add, sums, inputs[0])] * count
    for j in halves:
        angles = [sign * math.tau * j * k / count for k in halves]
        even = reduce(add, map(partial(_scaled, b), sums, map(math.cos, angles)), inputs[0])
        odd = reduce(add, map(partial(_scaled, b), differences, map(math.sin, angles)))
        odd = _turned(b, odd, Fraction(1, 4))
        outputs[j], outputs[-j] = _sum(b, even, odd), _difference(b, even, odd)
    return outputs


def _sum(b: Lowering, x: _Complex, y: _Complex) -> _Complex:
    return _Complex(b.add(x.re, y.re), b.add(x.im, y.im))


def _difference(b: Lowering, x: _Complex, y: _Complex) -> _Complex:
    return _Complex(b.sub(x.re, y.re), b.sub(x.im, y.im))


def _scaled(b: Lowering, z: _Complex, factor: float) -> _Complex:
    return _Complex(*(b.mul(part, b.like(part, factor)) for part in z))


def _parts(b: Lowering, z: Value) -> _Complex:
    dtype = part_dtype(z.type.dtype)
    return _Complex(b.op("complex.re", z, dtype=dtype), b.op("complex.im", z, dtype=dtype))


def _whole(b: Lowering, z: _Complex) -> Value:
    return b.op("complex.create", *z, dtype=f"complex<{z.re.type.dtype}>")


def _product(b: Lowering, x: _Complex, y: _Complex) -> _Complex:
    real = b.add(b.mul(x.re, y.re), b.mul(x.im, b.op("arith.negf", y.im)))
    return _Complex(real, b.add(b.mul(x.re, y.im), b.mul(x.im, y.re)))


def _turned(b: Lowering, z: _Complex, turns: Fraction) -> _Complex:
    """`z` times `exp(2 pi i turns)`."""
    if turns == 0:
        return z
    if turns == Fraction(1, 4):
        return _Complex(b.op("arith.negf", z.im), z.re)
    if turns == Fraction(3, 4):
        return _Complex(z.im, b.op("arith.negf", z.re))
    root = cmath.rect(1, math.tau * turns)
    return _product(b, z, _Complex(b.like(z.re, root.real), b.like(z.re, root.imag)))
