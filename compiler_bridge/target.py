"""The adapter that a program is compiled for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from compiler_bridge.profiles import PROFILES

MATRIX_UNITS = "subgroup-matrix"
FEATURES = ("shader-f16", "subgroups", MATRIX_UNITS)
BINDING_SIZE = "maxStorageBufferBindingSize"
WORKGROUP_THREADS = "maxComputeInvocationsPerWorkgroup"
DEFAULT_LIMITS = {
    "maxStorageBuffersPerShaderStage": 8,
    "maxComputeWorkgroupStorageSize": 16384,
    WORKGROUP_THREADS: 256,
    "maxComputeWorkgroupsPerDimension": 65535,
    BINDING_SIZE: 2**27,
}
LEAST_LIMITS = DEFAULT_LIMITS | {WORKGROUP_THREADS: 128}
"""Those of an adapter in compatibility mode."""


class MatrixShape(NamedTuple):
    """An M x K by K x N product that matrix units take: of f16 into f32, or of bytes into words."""

    dtype: str
    m: int
    n: int
    k: int


_NVIDIA_SHAPES = (
    MatrixShape("f16", 16, 16, 16),
    MatrixShape("i8", 16, 16, 32),
    MatrixShape("ui8", 16, 16, 32),
)


@dataclass(frozen=True)
class Target:
    """Optional features and limits, under WebGPU's names. A missing limit has its default."""

    features: tuple[str, ...] = ()
    limits: Mapping[str, int] = field(default_factory=dict)
    profile: str = "discrete"
    """The class of device that schedules are chosen for."""
    matrix_shapes: tuple[MatrixShape, ...] = _NVIDIA_SHAPES
    subgroup_size: int = 32
    """These two count only with matrix units, and must then be the adapter's."""

    def __post_init__(self) -> None:
        if self.profile not in PROFILES:
            raise ValueError(f"unknown profile {self.profile!r}; known: {', '.join(PROFILES)}")
        sizes = [self.subgroup_size, *(n for shape in self.matrix_shapes for n in shape[1:])]
        if not all(n in (4, 8, 16, 32, 64, 128) for n in sizes):
            raise ValueError("subgroup_size and matrix_shapes need powers of two from 4 to 128")
        for feature in self.features:
            if feature not in FEATURES:
                raise ValueError(f"unknown feature {feature!r}; known: {', '.join(FEATURES)}")
        for name, value in self.limits.items():
            if name not in DEFAULT_LIMITS:
                raise ValueError(f"unknown limit {name!r}; known: {', '.join(DEFAULT_LIMITS)}")
            if value < LEAST_LIMITS[name]:
                raise ValueError(f"{name} is below the {LEAST_LIMITS[name]} that WebGPU promises")

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Target:
        return cls(
            tuple(data.get("features", ())),
            dict(data.get("limits", {})),
            data.get("profile", cls.profile),
            tuple(map(MatrixShape._make, data.get("matrix_shapes", cls.matrix_shapes))),
            data.get("subgroup_size", cls.subgroup_size),
        )

    def limit(self, name: str) -> int:
        return self.limits.get(name, DEFAULT_LIMITS[name])
