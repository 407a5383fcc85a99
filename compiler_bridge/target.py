"""The adapter that a program is compiled for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from compiler_bridge.profiles import PROFILES

FEATURES = ("shader-f16", "subgroups")
BINDING_SIZE = "maxStorageBufferBindingSize"
DEFAULT_LIMITS = {
    "maxStorageBuffersPerShaderStage": 8,
    "maxComputeWorkgroupStorageSize": 16384,
    "maxComputeInvocationsPerWorkgroup": 256,
    "maxComputeWorkgroupsPerDimension": 65535,
    BINDING_SIZE: 2**27,
}


@dataclass(frozen=True)
class Target:
    """Optional features and limits, under WebGPU's names. A missing limit has its default."""

    features: tuple[str, ...] = ()
    limits: Mapping[str, int] = field(default_factory=dict)
    profile: str = "discrete"
    """The class of device that schedules are chosen for."""

    def __post_init__(self) -> None:
        if self.profile not in PROFILES:
            raise ValueError(f"unknown profile {self.profile!r}; known: {', '.join(PROFILES)}")
        for feature in self.features:
            if feature not in FEATURES:
                raise ValueError(f"unknown feature {feature!r}; known: {', '.join(FEATURES)}")
        for name, value in self.limits.items():
            if name not in DEFAULT_LIMITS:
                raise ValueError(f"unknown limit {name!r}; known: {', '.join(DEFAULT_LIMITS)}")
            if value < DEFAULT_LIMITS[name]:
                raise ValueError(f"{name} is below WebGPU's default of {DEFAULT_LIMITS[name]}")

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Target:
        return cls(
            tuple(data.get("features", ())),
            dict(data.get("limits", {})),
            data.get("profile", cls.profile),
        )

    def limit(self, name: str) -> int:
        return self.limits.get(name, DEFAULT_LIMITS[name])
