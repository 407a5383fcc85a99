"""The Program: all that a runtime knows. `docs/program.md` describes the format.

Version 2 is version 1 with more fields, each of which may be left out. `static/runtime/program.ts`
is generated from this file.
"""

from __future__ import annotations

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, cast

from compiler_bridge.diagnostics import Diagnostic
from compiler_bridge.program.printing import Format

VERSIONS = (1, 2)
PUSH_CONSTANT_GROUP = 3

Size: TypeAlias = "int | list[Any]"
"""An integer, `["size", k]` for the k-th of `Program.sizes`, or `[operator, Size, Size]`.

The operators are `+`, `*`, `min`, `max`, and the flooring `//` and `%`, which give 0 for a zero
divisor.
"""

Storage: TypeAlias = Literal["word", "packed"]
"""How a tensor's elements lie in a buffer. Where a Program does not say, it is `word`.

`word`: each takes one 32-bit word, with a narrow integer in the low bits and a narrow float as an
f32. `packed`: each takes its own width, with a byte for i1 and the low half of a byte first for i4.
Either way, f64 travels as f32, and 64-bit integers and complex numbers take two words.
"""


class Piece(TypedDict):
    """The next `bytes` of a tensor that is too large for one binding."""

    buffer: int
    bytes: int


class SizeSource(TypedDict):
    """An input's extent along `axis`; without an axis, the value of an integer scalar."""

    input: int
    axis: int | None


class Input(TypedDict):
    """A `?` extent is None. A scalar has no buffer where it travels in push constants alone.

    A call takes a device tensor's memory from it where the input is `donated`.
    """

    name: str
    dtype: str
    shape: list[int | None]
    buffer: int | None
    storage: NotRequired[Storage]
    pieces: NotRequired[list[Piece]]
    donated: NotRequired[bool]


class Tensor(TypedDict):
    """A row-major tensor at the start of a buffer, or in several `pieces`. Results have names."""

    dtype: str
    shape: list[Size]
    buffer: int
    storage: NotRequired[Storage]
    pieces: NotRequired[list[Piece]]
    name: NotRequired[str]


class Buffer(TypedDict):
    """Allocated with `bytes` rounded up to a multiple of 16, and at least 16.

    `role` is its lifetime. A `constant` is filled at load, from `Program.constants[constant]` or
    by the setup commands, and never changes. A `setup` buffer is the same, but may be freed once
    the setup commands have run. A `call` buffer is an input, a result or scratch, of one function.
    A `state` buffer lasts from call to call. It starts as a copy of the buffer `initial`, or zero.
    """

    bytes: Size
    role: Literal["constant", "setup", "call", "state"]
    constant: NotRequired[int]
    initial: NotRequired[int]


class Constant(TypedDict):
    """Little-endian elements at their own width: one byte for i1, two for bf16.

    `data` is base64 in JSON. Where it is None, the runtime is given the bytes of `resource`, a
    tensor of `shape`; the constant is `count` of its elements, from the one at `start`.
    """

    dtype: str
    count: int
    data: bytes | memoryview | None
    resource: str | None
    storage: NotRequired[Storage]
    shape: NotRequired[list[int]]
    start: NotRequired[int]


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


class Choose(TypedDict):
    """Runs `then`, or `otherwise` where `size` is negative. Nothing is read back."""

    op: Literal["choose"]
    size: Size
    then: list[Command]
    otherwise: list[Command]


Command: TypeAlias = Dispatch | Copy | Repeat | While | Branch | Choose


class Requirement(TypedDict):
    """A call is rejected, before any work, where `size` is negative."""

    size: Size
    message: str
    line: int


class Assertion(TypedDict):
    message: str
    line: int


class Function(TypedDict):
    """What can be called. A size in it, or in one of its buffers, is one of its own `sizes`."""

    function: str
    inputs: list[Input]
    outputs: list[Tensor]
    sizes: list[SizeSource]
    requirements: list[Requirement]
    commands: list[Command]
    logs: NotRequired[list[Tensor]]
    formats: NotRequired[list[Format]]


@dataclass
class Program:
    """A compiled function, and any `other_functions` that share its weights and state.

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
    version: int = 1
    other_functions: list[Function] = field(default_factory=list)
    logs: list[Tensor] = field(default_factory=list)
    formats: list[Format] = field(default_factory=list)

    @property
    def functions(self) -> list[Function]:
        own = {name: getattr(self, name) for name in Function.__annotations__}
        return [cast("Function", own), *self.other_functions]

    def to_json(self) -> dict[str, Any]:
        fields = {"version": self.version, **vars(self)}
        del fields["diagnostics"], fields["stages"]
        for optional in ("other_functions", "logs", "formats"):
            if not fields[optional]:
                del fields[optional]
        fields["constants"] = [
            {**c, "data": None if c["data"] is None else base64.b64encode(c["data"]).decode()}
            for c in self.constants
        ]
        return fields

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Program:
        fields = dict(data)
        if (version := fields.get("version")) not in VERSIONS:
            raise ValueError(f"this is Program version {version}; versions 1 and 2 are supported")
        fields["constants"] = [
            {**c, "data": None if c["data"] is None else base64.b64decode(c["data"])}
            for c in fields["constants"]
        ]
        return cls(**fields)


def walk(commands: Sequence[Command]) -> Iterator[Command]:
    """Every command once, nested ones too, in the order written."""
    for command in commands:
        yield command
        if command["op"] == "repeat":
            yield from walk(command["body"])
        elif command["op"] == "while":
            yield from walk(command["test"] + command["body"])
        elif command["op"] == "branch" or command["op"] == "choose":
            yield from walk(command["then"] + command["otherwise"])
