"""Dawn, which is Chrome's WebGPU, by way of wgpudawn. It takes wgpu's place in the process.

So call `dawn_device` before anything imports `compiler_bridge.runtime`.
"""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Any

import wgpudawn
from wgpudawn.backends.dawn import extras

from compiler_bridge.target import MATRIX_UNITS, MatrixShape, Target

_MATRIX_FEATURE = "chromium-experimental-subgroup-matrix"
_FEATURES = ("timestamp-query", "shader-f16", "subgroups", _MATRIX_FEATURE)
_DTYPES = {("f16", "f32"): "f16", ("i8", "i32"): "i8", ("u8", "u32"): "ui8"}


@functools.cache
def dawn_device() -> Any:
    """One with all that its adapter offers, matrix units too."""
    extras.set_instance_extras(enable_toggles=["allow_unsafe_apis", "vulkan_enable_f16_on_nvidia"])
    wgpudawn.install_as_wgpu()
    adapter = wgpudawn.gpu.request_adapter_sync(power_preference="high-performance")
    sizes = ("compute", "max-buffer", "max-storage-buffer")
    return extras.request_device_sync(
        adapter,
        required_features=[name for name in _FEATURES if name in adapter.features],
        required_limits={
            name: n for name, n in adapter.limits.items() if any(x in name for x in sizes)
        },
        disable_toggles=["timestamp_quantization"],
    )


def dawn_target() -> Target:
    device = dawn_device()
    from compiler_bridge.runtime.device import target_of

    configs = extras.get_adapter_properties(device.adapter).get("subgroup_matrix_configs", [])
    shapes = [
        MatrixShape(_DTYPES[types], config["m"], config["n"], config["k"])
        for config in configs
        if (types := (config["component_type"], config["result_component_type"])) in _DTYPES
    ]
    target = target_of(device)
    if not shapes:
        return target
    features = tuple({*target.features, MATRIX_UNITS})
    size = configs[0]["max_subgroup_size"]
    return replace(target, features=features, matrix_shapes=tuple(shapes), subgroup_size=size)
