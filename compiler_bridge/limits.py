"""How much one compile may ask for."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """The defaults leave room for large models. A refusal names the field that it ran into."""

    max_depth: int = 64
    """Nesting of regions, attributes, types and calls."""
    max_ops: int = 500_000
    """Ops after inlining and unrolling."""
    max_tensor_elements: int = 2**30
    """Elements in one tensor that is stored. One that is fused away counts as work."""
    max_output_bytes: int = 2**32
    """WGSL, constants and stages together."""
    max_work: int = 2**44
    """Steps of one kernel: its points times the steps of their reductions."""
