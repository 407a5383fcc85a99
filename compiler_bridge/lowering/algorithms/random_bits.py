"""The Threefry and Philox counter-based generators, with their bits laid out as XLA has them."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, ceil_divide, linearize, product
from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.views import replaced

_THREEFRY_ROTATIONS = ((13, 15, 26, 6), (17, 29, 16, 24))
_THREEFRY_PARITY = 0x1BD11BDA
_PHILOX_MULTIPLIERS = (0xD2511F53, 0xCD9E8D57)
_PHILOX_KEY_STEPS = (0x9E3779B9, 0xBB67AE85)


def threefry(b: Lowering, state: Value, shape: Sequence[Index], dtype: str) -> list[Value]:
    """The next state, and random integers of `dtype`. The i64 state is a key and a counter."""
    _check_state(state, (2,))
    shape_or_one = list(shape) or [1]
    # A counter gives two words. They go to neighbours along the first even axis, or the longest.
    per_counter, axis = 1, 0
    if dtype != "i64":
        extents = [b.static(extent) for extent in shape_or_one]
        even = [k for k, extent in enumerate(extents) if extent % 2 == 0]
        per_counter, axis = 2, even[0] if even else extents.index(max(extents))
    counters = replaced(shape_or_one, axis, ceil_divide(shape_or_one[axis], per_counter))

    def counter(offset: Index) -> Value:
        return b.add(b.load(state, [1]), b.index(offset, "i64"))

    def element(indices: Sequence[Index]) -> Value:
        i = list(indices) or [0]
        offset = linearize(replaced(i, axis, i[axis] // per_counter), counters)
        words = _threefry_block(b, _words(b, b.load(state, [0])), _words(b, counter(offset)))
        return _chosen(b, words, i[axis] % per_counter, dtype)

    following = b.generate(
        [2], lambda i: _pick(b, [b.load(state, [0]), counter(product(counters))], i[0])
    )
    return [following, b.generate(shape, element)]


def philox(b: Lowering, state: Value, shape: Sequence[Index], dtype: str) -> list[Value]:
    """As `threefry`, with a 128-bit counter. In a state of two, the key is its high half too."""
    _check_state(state, (2, 3))
    size = b.static(state.type.shape[0])
    per_counter = 2 if dtype == "i64" else 4

    def counter(offset: Index) -> list[Value]:
        low = b.add(b.load(state, [1]), b.index(offset, "i64"))
        carry = b.compare("lt", low, b.load(state, [1]), unsigned=True)
        return [low, b.add(b.load(state, [2 % size]), b.convert(carry, "i64"))]

    def element(i: Sequence[Index]) -> Value:
        position = linearize(i, shape)
        block = [word for half in counter(position // per_counter) for word in _words(b, half)]
        words = _philox_block(b, _words(b, b.load(state, [0])), block)
        return _chosen(b, words, position % per_counter, dtype)

    used = ceil_divide(product(shape), per_counter)
    following = b.generate([size], lambda i: _pick(b, [b.load(state, [0]), *counter(used)], i[0]))
    return [following, b.generate(shape, element)]


def _check_state(state: Value, sizes: Sequence[int]) -> None:
    if state.type.dtype != "i64" or state.type.shape not in [(size,) for size in sizes]:
        count = " or ".join(map(str, sizes))
        raise Refusal(f"the state must be {count} 64-bit integers, not {state.type}")


def _words(b: Lowering, x: Value) -> list[Value]:
    return [b.convert(x, "i32"), b.convert(b.op("arith.shrui", x, b.like(x, 32)), "i32")]


def _pick(b: Lowering, choices: Sequence[Value], which: Index) -> Value:
    result = choices[0]
    for number, choice in enumerate(choices[1:], 1):
        result = b.select(b.equal(which, number), choice, result)
    return result


def _chosen(b: Lowering, words: Sequence[Value], which: Index, dtype: str) -> Value:
    """One element of a block: a pair of words, or the low bits of one."""
    if dtype != "i64":
        return b.convert(_pick(b, words, which), dtype)
    low, high = (b.convert(_pick(b, words[k::2], which), dtype, from_unsigned=True) for k in (0, 1))
    return b.op("arith.ori", low, b.op("arith.shli", high, b.like(high, 32)))


def _threefry_block(b: Lowering, key: Sequence[Value], counter: Sequence[Value]) -> list[Value]:
    schedule = [
        *key,
        b.op("arith.xori", b.op("arith.xori", *key), b.like(key[0], _THREEFRY_PARITY)),
    ]
    x, y = b.add(counter[0], key[0]), b.add(counter[1], key[1])
    for group in range(1, 6):
        for bits in _THREEFRY_ROTATIONS[(group - 1) % 2]:
            x = b.add(x, y)
            high = b.op("arith.shli", y, b.like(y, bits))
            low = b.op("arith.shrui", y, b.like(y, 32 - bits))
            y = b.op("arith.xori", x, b.op("arith.ori", high, low))
        x = b.add(x, schedule[group % 3])
        y = b.add(b.add(y, schedule[(group + 1) % 3]), b.like(y, group))
    return [x, y]


def _philox_block(b: Lowering, key: Sequence[Value], counter: Sequence[Value]) -> Sequence[Value]:
    def one_round(number: Index, words: Sequence[Value]) -> list[Value]:
        mixed = []
        for half, key_word, step in zip((1, 0), key, _PHILOX_KEY_STEPS, strict=True):
            factors = [words[2 * half], b.constant(_PHILOX_MULTIPLIERS[half], "i32")]
            low, high = b.ops("arith.mului_extended", factors, ["i32", "i32"])
            round_key = b.add(key_word, b.mul(b.index(number), b.constant(step, "i32")))
            mixed += [b.op("arith.xori", b.op("arith.xori", high, words[3 - 2 * half]), round_key)]
            mixed += [low]
        return mixed

    return b.for_(10, counter, one_round)
