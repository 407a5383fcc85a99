"""Discrete Fourier transforms of any length, over a tensor's last axes.

A length with small prime factors takes one Stockham pass for each radix, which on a large tensor
is one of `workgroup_fft.py`. Any other becomes a convolution of a power-of-two length, by
Bluestein's method. Twiddles come from tables worked out here in double precision, since
WGSL promises `sin` and `cos` only to 11 bits.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.index import Index, maximum, product
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import is_complex, part_dtype
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.workgroup_fft import FftPass, Roots, pass_radices
from compiler_bridge.lowering.algorithms.workgroups import pays
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.views import replaced

# A pass does as many multiplications for each element as its radix.
_USUAL_RADIX = 16
_LARGEST_RADIX = 64
_LONGEST_TABLE = 512
# Beyond this, the exponent of a twiddle could overflow 32 bits.
_LONGEST_AXIS = 2**25


def fft(b: Lowering, x: Value, rank: int, *, inverse: bool = False) -> Value:
    """Transform the last `rank` axes of a complex tensor. The inverse divides by their size."""
    for axis in _last_axes(x, rank, complex_input=True):
        x = _transform(b, x, axis, inverse)
    return x


def rfft(b: Lowering, x: Value, rank: int) -> Value:
    """Transform a real tensor, and keep the first `n // 2 + 1` elements of the last axis."""
    *others, last = _last_axes(x, rank, complex_input=False)
    dtype = f"complex<{x.type.dtype}>"
    x = b.elementwise(lambda real: b.op("complex.create", real, b.like(real, 0), dtype=dtype), x)
    length = b.static(x.type.shape[last])
    x = _leading(b, _transform(b, x, last, False), last, length // 2 + 1 if length else 0)
    for axis in others:
        x = _transform(b, x, axis, False)
    return x


def irfft(b: Lowering, x: Value, rank: int, length: int) -> Value:
    """Undo `rfft`. The result's last axis has `length` elements."""
    *others, last = _last_axes(x, rank, complex_input=True)
    b.same(x.type.shape[last], length // 2 + 1 if length else 0)
    for axis in others:
        x = _transform(b, x, axis, True)

    def mirrored(i: Sequence[Index]) -> Value:
        mirror = b.op("complex.conj", b.load(x, replaced(i, last, length - i[last])))
        return b.select(b.less(i[last], length // 2 + 1), b.load(x, i), mirror)

    whole = _transform(b, b.generate(replaced(x.type.shape, last, length), mirrored), last, True)
    return b.op("complex.re", whole, dtype=part_dtype(x.type.dtype))


def _last_axes(x: Value, rank: int, complex_input: bool) -> range:
    if not 1 <= rank <= x.type.rank:
        raise Refusal(f"cannot transform {rank} axes of {x.type}")
    if not (is_complex(x.type.dtype) if complex_input else x.type.dtype in ("f32", "f64")):
        wanted = "complex" if complex_input else "f32 or f64"
        raise Refusal(f"this transform takes {wanted} elements, not {x.type.dtype}")
    return range(x.type.rank - rank, x.type.rank)


def _leading(b: Lowering, x: Value, axis: int, count: int) -> Value:
    return views.strided_slice(b, x, [0] * x.type.rank, replaced(x.type.shape, axis, count))


def _transform(b: Lowering, x: Value, axis: int, inverse: bool) -> Value:
    length = b.static(x.type.shape[axis])
    if length > _LONGEST_AXIS:
        raise Refusal(f"an axis of {length} elements is above the limit of {_LONGEST_AXIS}")
    if length <= 1 or 0 in x.type.shape:
        return x
    return _passes(b, x, axis, length, 1 if inverse else -1, 1 / length if inverse else 1)


def _scaled(b: Lowering, x: Value, factor: float) -> Value:
    dtype = x.type.dtype
    if factor == 1:
        return x

    def element(z: Value) -> Value:
        parts = [b.op(name, z, dtype=part_dtype(dtype)) for name in ("complex.re", "complex.im")]
        return b.op("complex.create", *(b.mul(p, b.like(p, factor)) for p in parts), dtype=dtype)

    return b.elementwise(element, x)


def _radices(length: int) -> list[int] | None:
    """Factors of the length, one a pass; None where a prime factor is too large."""
    radices = []
    choices = (*range(_USUAL_RADIX, 1, -1), *range(_USUAL_RADIX + 1, _LARGEST_RADIX + 1))
    while length > _LARGEST_RADIX:
        radix = next((radix for radix in choices if length % radix == 0), None)
        if radix is None:
            return None
        radices.append(radix)
        length //= radix
    return [*radices, length]


def _passes(b: Lowering, x: Value, axis: int, length: int, sign: int, scale: float = 1) -> Value:
    large = (
        pass_radices(length, product(x.type.shape[axis + 1 :]) == 1)
        if pays(b, x.type.shape)
        else None
    )
    radices = large or _radices(length)
    if radices is None:
        return _scaled(b, _bluestein(b, x, axis, length, sign), scale)
    roots = _roots_of_unity(b, length, sign, x.type.dtype)
    done = 1
    if large:
        for radix in large:
            own = Roots(roots, _roots_of_unity(b, radix, sign, x.type.dtype), sign)
            x = FftPass(b, x, axis, own, done, radix, scale if done == 1 else 1).result()
            done *= radix
        return x
    for radix in radices:
        x = _stockham_pass(b, x, axis, roots, done, radix)
        done *= radix
    return _scaled(b, x, scale)


def _roots_of_unity(b: Lowering, count: int, sign: int, dtype: str) -> Value:
    """Element k is `exp(sign * 2 pi i k / count)`. A long table is the product of two short."""

    def table(entries: int, step: int) -> Value:
        turn = sign * math.tau * step / count
        return b.dense(
            Dense.of([cmath.rect(1, turn * k) for k in range(entries)], [entries], dtype)
        )

    if count <= _LONGEST_TABLE:
        return table(count, 1)
    step = 1 << (count.bit_length() // 2)
    coarse, fine = table(-(-count // step), step), table(step, 1)
    return b.generate(
        [count], lambda i: b.mul(b.load(coarse, [i[0] // step]), b.load(fine, [i[0] % step]))
    )


def _stockham_pass(b: Lowering, x: Value, axis: int, roots: Value, done: int, radix: int) -> Value:
    """Join interleaved transforms of length `done`, `radix` at a time, into longer ones."""
    remaining = x.type.shape[axis] // (done * radix)

    def element(i: Sequence[Index]) -> Value:
        frequency, sequence = i[axis] // remaining, i[axis] % remaining

        def term(k: Sequence[Index]) -> Value:
            source = (frequency % done * radix + k[0]) * remaining + sequence
            twiddle = b.load(roots, [frequency * k[0] % (done * radix) * remaining])
            return b.mul(b.load(x, replaced(i, axis, source)), twiddle)

        return b.sum([radix], term)

    return b.generate(x.type.shape, element)


def _bluestein(b: Lowering, x: Value, axis: int, length: int, sign: int) -> Value:
    """As `2jk = j^2 + k^2 - (k - j)^2`, the transform is a convolution with a chirp."""
    padded = 1 << (2 * length - 2).bit_length()
    roots = _roots_of_unity(b, 2 * length, sign, x.type.dtype)

    def chirp_element(i: Sequence[Index]) -> Value:
        k = b.index(i[0], "i64")
        exponent = b.op("arith.remui", b.mul(k, k), b.like(k, 2 * length))
        return b.load(roots, [b.as_index(b.convert(exponent, "i32"))])

    chirp = b.generate([length], chirp_element)

    def times(tensor: Value, line: Value) -> Value:
        return b.mul(tensor, views.broadcast(b, line, tensor.type.shape, [axis]))

    def kernel_element(i: Sequence[Index]) -> Value:
        distance = padded // 2 - maximum(i[0] - padded // 2, padded // 2 - i[0])
        value = b.op("complex.conj", b.load(chirp, [distance]))
        return b.select(b.less(distance, length), value, b.like(value, 0))

    kernel = _passes(b, b.generate([padded], kernel_element), 0, padded, -1)
    none = [0] * x.type.rank
    zero = b.splat([], 0, x.type.dtype)
    signal = views.pad(b, times(x, chirp), zero, none, replaced(none, axis, padded - length))
    spectrum = times(_passes(b, signal, axis, padded, -1), _scaled(b, kernel, 1 / padded))
    return times(_leading(b, _passes(b, spectrum, axis, padded, 1), axis, length), chirp)
