"""`dense_resource` weights, whose bytes follow the module in `{-# ... #-}`.

They belong to one parser, so no compile can see another's.
"""

from __future__ import annotations

from compiler_bridge.ir.dense import Dense, item_size
from compiler_bridge.ir.types import ELEMENTS, bit_width
from compiler_bridge.reader import elements
from compiler_bridge.reader.scanner import Scanner, shortened

_ALIGNMENT_BYTES = 4


class Resources:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._constants: dict[tuple[str, tuple[int, ...], str], tuple[Dense, int]] = {}
        self._blobs: dict[str, tuple[int, int]] = {}

    def constant(self, name: str, shape: tuple[int, ...], dtype: str, start: int) -> Dense:
        """A constant that `fill` completes, if the file has its bytes."""
        empty = Dense(dtype, shape, None, name)
        return self._constants.setdefault((name, shape, dtype), (empty, start))[0]

    def read_section(self) -> None:
        self._scanner.expect("{-#")
        self._entries("#-}", ())

    def _entries(self, closer: str, path: tuple[str, ...]) -> None:
        p = self._scanner
        p.descend()
        while not p.accept(closer):
            name = p.string() if p.at_string() else p.keyword()
            if p.token != ":":
                p.expected("':'")
            self._value(name, path)
            p.accept(",")
        p.depth -= 1

    def _value(self, name: str, path: tuple[str, ...]) -> None:
        p = self._scanner
        # A blob is found with `find`: as a token it would be scanned slowly, and copied.
        first = p.after_space()
        if p.source.startswith('"0x', first):
            last = p.source.find('"', first + 1)
            if last < 0:
                p.fail(f"the text ends within the resource {shortened(name)}", first)
            if path == ("dialect_resources", "builtin"):
                if name in self._blobs:
                    p.fail(p.redefinition(name, p.position(self._blobs[name][0]).line), first)
                self._blobs[name] = (first + 3, last)
            p.seek(last + 1)
            return
        p.take()
        if p.take() == "{":
            self._entries("}", (*path, name))

    def elided(self) -> list[int]:
        """The offsets of the constants whose bytes the exporter left out for good."""
        return [
            start for dense, start in self._constants.values() if dense.resource == "__elided__"
        ]

    def fill(self) -> None:
        p = self._scanner
        decoded: dict[str, memoryview] = {}
        for (name, shape, dtype), (dense, start) in self._constants.items():
            if name not in self._blobs or dtype not in ELEMENTS:
                continue
            first, last = self._blobs[name]
            try:
                if name not in decoded:
                    blob = elements.from_hexadecimal(p.source[first:last])
                    decoded[name] = memoryview(blob)[_ALIGNMENT_BYTES:]
            except ValueError as error:
                p.fail(str(error), first)
            found, needed = len(decoded[name]), dense.count * item_size(dtype)
            is_paired = bit_width(dtype) == 4 and found > 1 and found == (needed + 1) // 2
            if found != needed and not is_paired:
                has = f"the resource {shortened(name)} has {found} bytes"
                p.fail(f"{has}, but this type takes {needed}", start)
            # The constant was made before its bytes were met, and nothing has seen it yet.
            vars(dense)["data"] = elements.from_bytes(decoded[name], shape, dtype)
