"""The Program: all that a runtime knows. `docs/program.md` describes the format.

On the device every element takes one 32-bit word, or two for 64-bit integers (low word first)
and complex numbers. So a runtime widens what it uploads and narrows what it reads back: i1 and
narrow integers travel in the low bits of a word, and f16, bf16 and f64 travel as f32.
"""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from compiler_bridge.diagnostics import Diagnostic

VERSION = 1
PUSH_CONSTANT_GROUP = 3

Size: TypeAlias = "int | list[Any]"
"""An integer, `["size", k]` for the k-th of `Program.sizes`, or `[operator, Size, Size]`.

The operators are `+`, `*`, `min`, `max`, and the flooring `//` and `%`, which give 0 for a zero
divisor.
"""


class SizeSource(TypedDict):
    """An input's extent along `axis`; without an axis, the value of an integer scalar."""

    input: int
    axis: int | None


class Input(TypedDict):
    """A `?` extent is None. A scalar has no buffer where it travels in push constants alone."""

    name: str
    dtype: str
    shape: list[int | None]
    buffer: int | None


class Tensor(TypedDict):
    """A row-major tensor at the start of a buffer."""

    dtype: str
    shape: list[Size]
    buffer: int


class Buffer(TypedDict):
    """Allocated with `bytes` rounded up to a multiple of 16, and at least 16.

    `role` is its lifetime. A `constant` is filled at load, from `Program.constants[constant]` or
    by the setup commands, and never changes. A `setup` buffer is the same, but may be freed once
    the setup commands have run. A `call` buffer is an input, a result or scratch.
    """

    bytes: Size
    role: Literal["constant", "setup", "call"]
    constant: NotRequired[int]


class Constant(TypedDict):
    """Little-endian elements at their own width: one byte for i1, two for bf16.

    `data` is base64 in JSON. Where it is None, the runtime is given the bytes of `resource`.
    """

    dtype: str
    count: int
    data: bytes | memoryview | None
    resource: str | None


class Binding(TypedDict):
    name: str
    access: Literal["read", "read_write"]


class Kernel(TypedDict):
    """A shader whose entry point is `main`, with `bindings` in order in group 0.

    Where `push_constants` is not 0, that many words, padded to 16 bytes, are a uniform buffer at
    group 3, binding 0. `lines` are the source lines of every dispatch that uses the kernel.
    """

    name: str
    wgsl: str
    bindings: list[Binding]
    push_constants: int
    schedule: dict[str, Any]
    lines: list[int]


class SizeWord(TypedDict):
    """A push constant: the low 32 bits of a size."""

    size: Size


class InputWord(TypedDict):
    """A push constant: one device word of a scalar input."""

    input: int
    word: int


class Dispatch(TypedDict):
    """Skipped where `grid` holds a 0. `line` is that of the op whose result it writes."""

    op: Literal["dispatch"]
    kernel: int
    buffers: list[int]
    grid: list[Size]
    push_constants: list[SizeWord | InputWord]
    results: list[Tensor]
    line: int
    lines: list[int]
    flops: Size
    bytes: Size


class Copy(TypedDict):
    op: Literal["copy"]
    source: int
    target: int
    bytes: Size


class Repeat(TypedDict):
    """Runs `body` `count` times, with no read-back."""

    op: Literal["repeat"]
    count: Size
    body: list[Command]


class While(TypedDict):
    """Runs `test`, reads the first word of the buffer `condition`, and runs `body` unless 0."""

    op: Literal["while"]
    test: list[Command]
    condition: int
    body: list[Command]


class Branch(TypedDict):
    """Reads the first word of the buffer `condition`, and runs `otherwise` where it is 0."""

    op: Literal["branch"]
    condition: int
    then: list[Command]
    otherwise: list[Command]


Command: TypeAlias = Dispatch | Copy | Repeat | While | Branch


class Requirement(TypedDict):
    """A call is rejected, before any work, where `size` is negative."""

    size: Size
    message: str
    line: int


class Assertion(TypedDict):
    message: str
    line: int


@dataclass
class Program:
    """A compiled function.

    `status` is a buffer that a call clears first and reads back with the results: a first word
    of k > 0 means that `assertions[k - 1]` failed. `diagnostics` (warnings) and `stages` tell of
    the compile, and are not part of the JSON.
    """

    function: str
    features: list[str]
    inputs: list[Input]
    outputs: list[Tensor]
    sizes: list[SizeSource]
    requirements: list[Requirement]
    assertions: list[Assertion]
    status: int | None
    buffers: list[Buffer]
    constants: list[Constant]
    kernels: list[Kernel]
    setup: list[Command]
    commands: list[Command]
    diagnostics: list[Diagnostic] = field(default_factory=list, compare=False)
    stages: list[dict[str, str]] = field(default_factory=list, compare=False)

    def to_json(self) -> dict[str, Any]:
        fields = {"version": VERSION, **vars(self)}
        del fields["diagnostics"], fields["stages"]
        fields["constants"] = [
            {**c, "data": None if c["data"] is None else base64.b64encode(c["data"]).decode()}
            for c in self.constants
        ]
        return fields

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Program:
        fields = dict(data)
        version = fields.pop("version", None)
        if version != VERSION:
            raise ValueError(f"this is Program version {version}; version {VERSION} is supported")
        fields["constants"] = [
            {**c, "data": None if c["data"] is None else base64.b64decode(c["data"])}
            for c in fields["constants"]
        ]
        return cls(**fields)
