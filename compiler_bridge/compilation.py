"""The options and findings of one compile, and the shape of a pass."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from compiler_bridge.diagnostics import START, CompileError, Diagnostic, Position, Severity
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.elements import Storage
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.limits import Limits
from compiler_bridge.profiles import PROFILES, Profile
from compiler_bridge.target import LEAST_LIMITS, WORKGROUP_THREADS, Target
from compiler_bridge.tuning import Tuning


@dataclass
class Compilation:
    function: str | None = None
    input_types: list[str] | None = None
    target: Target = field(default_factory=Target)
    opt_level: int = 1
    assume_finite: bool = False
    limits: Limits = field(default_factory=Limits)
    warnings: list[Diagnostic] = field(default_factory=list)
    functions: Sequence[str] = ()
    parameters: Sequence[str] = ()
    donate: Sequence[str | int] = ()
    program_version: int | None = None
    """None is version 1 until something needs version 2. Lowering is the last pass to change it."""

    donated: set[Value] = field(default_factory=set)
    """The arguments, as they are lowered, whose memory a result may take."""
    tuning: Tuning | None = None
    has_f64: bool = False
    """Whether what will run the IR computes f64 in full, as the CPU engine does."""
    has_word_storage: bool = False
    """Whether a stage that is being resumed has laid out its buffers as version 1 does."""

    def __post_init__(self) -> None:
        if self.program_version not in (None, 1, 2):
            raise ValueError(f"program_version must be 1 or 2, not {self.program_version!r}")
        for option in ("functions", "parameters", "donate"):
            if isinstance(getattr(self, option), str):
                raise TypeError(f"{option} must be a list of names, not one string")
            if getattr(self, option) and not self.use_version_2():
                raise CompileError.at(START, f"the option {option} needs program_version 2")

    @cached_property
    def profile(self) -> Profile:
        profile, most = PROFILES[self.target.profile], self.target.limit(WORKGROUP_THREADS)
        least = LEAST_LIMITS[WORKGROUP_THREADS]
        return profile if profile.workgroup <= most else replace(profile, workgroup=least)

    @property
    def storage(self) -> Storage:
        return "packed" if self.program_version == 2 and not self.has_word_storage else "word"

    def use_version_2(self) -> bool:
        """Write version 2, unless the caller asked for version 1. Says whether it will be."""
        self.program_version = self.program_version or 2
        return self.program_version == 2

    def warn(self, position: Position, message: str, severity: Severity = "warning") -> None:
        warning = Diagnostic.at(position, message, severity)
        if warning not in self.warnings:
            self.warnings.append(warning)


class Pass(ABC):
    """A named rewrite of a whole module, in place."""

    name: ClassVar[str]
    level: ClassVar[Level | None] = None
    """The level that it brings a module down to, if it changes that."""

    @abstractmethod
    def apply(self, module: Op, compilation: Compilation) -> None: ...
