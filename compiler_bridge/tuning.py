"""Schedules that were chosen by timing them on one adapter. `docs/tuning.md` has the format."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

VERSION = 1


@dataclass(frozen=True)
class Tuning:
    """`kernels` gives a candidate's label by a kernel's key. Any other takes candidate `trial`."""

    kernels: Mapping[str, str]
    trial: int = 0

    @classmethod
    def from_json(cls, data: Any) -> Tuning:
        if not isinstance(data, Mapping) or data.get("version") != VERSION:
            raise ValueError(f"tuning must be an object whose version is {VERSION}")
        kernels, trial = data.get("kernels", {}), data.get("trial", 0)
        if not isinstance(kernels, Mapping) or not isinstance(trial, int) or trial < 0:
            raise ValueError("tuning's kernels must be an object, and its trial a whole number")
        return cls(kernels, trial)

    def choose(self, key: str, labels: Sequence[str]) -> int:
        """A label that this release or this target does not offer is passed over."""
        if self.kernels.get(key) in labels:
            return labels.index(self.kernels[key])
        return self.trial if key not in self.kernels and self.trial < len(labels) else 0
