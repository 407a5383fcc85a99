"""What the table says of one op."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, Flag, IntEnum, auto
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from compiler_bridge.ir.index import Expr, Var
from compiler_bridge.ir.ops import Op


class Level(IntEnum):
    """How far down the pipeline a module is. Each op belongs to a range of levels."""

    SOURCE = auto()
    TENSORS = auto()
    REGROUPED = auto()
    """A generic's domain need not have its results' shape, only as many points."""
    FLAT = auto()
    """Each load has one index."""
    OUTLINED = auto()
    REGISTERS = auto()
    """Each scalar is of a type that WGSL has."""
    SCHEDULED = auto()
    STORED = auto()
    """So is each array's entry."""
    BUFFERS = auto()


class Place(Flag):
    """Where an op may stand."""

    MODULE = auto()
    HOST = auto()
    """A function, and its loops and branches."""
    KERNEL = auto()
    """Directly in a `core.kernel`."""
    BODY = auto()
    """The body of a generic, a scatter or a check, which computes one element."""
    THREAD = auto()
    """The body of a launch, which is one thread's program."""

    SCALAR = KERNEL | BODY | THREAD


class Effect(Enum):
    NONE = "none"
    READS = "reads memory that may change"
    """It stays in order among writes, but goes if its result is not used."""
    WRITES = "writes memory, or orders other ops"
    """It stays for as long as its launch does."""
    OUTLIVES = "shows outside its kernel"
    """It stays, and so does all that holds it."""


class Kind(NamedTuple):
    """What an attribute's value must be."""

    description: str
    holds: Callable[[Any], bool]
    is_required: bool = True

    @property
    def optional(self) -> Kind:
        return self._replace(is_required=False)


def instance(description: str, *types: type) -> Kind:
    return Kind(description, lambda value: isinstance(value, types))


def list_of(description: str, item: Kind) -> Kind:
    return Kind(
        description,
        lambda value: isinstance(value, list | tuple | frozenset) and all(map(item.holds, value)),
    )


def one_of(*words: str) -> Kind:
    return Kind(" or ".join(words), lambda value: isinstance(value, str) and value in words)


STRING = instance("a string", str)
FLAG = instance("true or false", bool)
COUNT = Kind("a whole number", lambda value: isinstance(value, int) and value >= 0)
INDEX = instance("an index", int, Expr)
INDICES = list_of("indices", INDEX)
VARS = list_of("variables", instance("a variable", Var))
LINES = list_of("source lines", COUNT)
INDEXED = {"indices": INDICES, "bound": VARS}
"""Where `indices` depend on data, the op's last operands are the values of those in `bound`."""


class Invalid(Exception):
    """Raised by a definition's `verify`. The verifier adds the op's name and position."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Invalid(message)


Verify: TypeAlias = Callable[[Op], None]


class Definition(NamedTuple):
    """`signature` tells a reader the operands and results, and `verify` checks them."""

    summary: str
    signature: str
    verify: Verify
    places: Place
    attributes: Mapping[str, Kind] = MappingProxyType({})
    regions: int = 0
    effect: Effect = Effect.NONE
    cost: int = 0
    """The arithmetic that fusion counts for it. The ops of a pad or a cast are free."""
    first: Level = Level.TENSORS
    last: Level = Level.BUFFERS
