"""The sizes that are known only at a call."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Sequence

from compiler_bridge.program.format import Size

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "*": operator.mul,
    "min": min,
    "max": max,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
}


def evaluate(size: Size, sizes: Sequence[int]) -> int:
    if isinstance(size, int):
        return size
    if size[0] == "size":
        return int(sizes[size[1]])
    return _OPERATORS[size[0]](evaluate(size[1], sizes), evaluate(size[2], sizes))


def sizes_in(size: Size) -> set[int]:
    if isinstance(size, int):
        return set()
    return {size[1]} if size[0] == "size" else sizes_in(size[1]) | sizes_in(size[2])


class SizeTable:
    """Numbers each distinct expression, so that a call works it out once for all of its layers."""

    def __init__(self) -> None:
        self.values: list[int] = []
        self._numbers: dict[Hashable, int] = {}
        self._steps: list[tuple[int, str, int, int]] = []

    def add(self, size: Size) -> int:
        """The place in `values` that will hold it."""
        key: int | tuple[str, int, int]
        if isinstance(size, int):
            key = size
        elif size[0] == "size":
            key = ("size", size[1], 0)
        else:
            key = (size[0], self.add(size[1]), self.add(size[2]))
        if key not in self._numbers:
            self._numbers[key] = len(self.values)
            if not isinstance(key, int):
                self._steps.append((len(self.values), *key))
            self.values.append(key if isinstance(key, int) else 0)
        return self._numbers[key]

    def update(self, sizes: Sequence[int]) -> None:
        values = self.values
        for place, name, a, b in self._steps:
            values[place] = sizes[a] if name == "size" else _OPERATORS[name](values[a], values[b])
