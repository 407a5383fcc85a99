"""The condition of an `affine.if`."""

from __future__ import annotations

from dataclasses import dataclass

from xdsl.ir.affine import AffineMap


@dataclass(frozen=True)
class AffineSet:
    """The points where each result of `margins` is at least 0, or is 0 where `equalities` says."""

    margins: AffineMap
    equalities: tuple[bool, ...]

    def __str__(self) -> str:
        inputs = str(self.margins).partition(" -> ")[0]
        pairs = zip(self.margins.results, self.equalities, strict=True)
        constraints = [f"{margin} {'==' if equal else '>='} 0" for margin, equal in pairs]
        return f"affine_set<{inputs} : ({', '.join(constraints)})>"
