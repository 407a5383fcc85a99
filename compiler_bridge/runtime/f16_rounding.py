"""Finds out whether a device converts f32 to f16 as MLIR does. WGSL does not promise it.

A kernel rounds in integer arithmetic, unless its override says that the conversion will do.
static/runtime/f16_rounding.ts is this file's twin.
"""

from __future__ import annotations

from functools import cache

from compiler_bridge.runtime.device import Device, storage_buffer

_OVERRIDE = "EXACT_F16"
# Two ties, a subnormal tie and an overflow. group.z is 0, which the driver cannot know.
_PROBE = """enable f16;
@group(0) @binding(0) var<storage, read_write> is_exact: u32;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u) {
  let x = bitcast<vec4f>(vec4u(0x3f801000, 0x3f803000, 0x33c00000, 0x477ff000) | vec4u(group.z));
  let rounded = bitcast<vec4u>(vec4f(vec4h(x) * f16(group.z + 1)));
  is_exact = u32(all(rounded == vec4u(0x3f800000, 0x3f804000, 0x34000000, 0x7f800000)));
}
"""


def overrides(device: Device, wgsl: str) -> dict[str, float]:
    """The pipeline constants for a kernel."""
    return {_OVERRIDE: 1} if f"\noverride {_OVERRIDE}" in wgsl and is_exact(device) else {}


@cache
def is_exact(device: Device) -> bool:
    shader = {"module": device.create_shader_module(code=_PROBE)}
    pipeline = device.create_compute_pipeline(layout="auto", compute=shader)
    verdict = storage_buffer(device, 4)
    group = device.create_bind_group(
        layout=pipeline.get_bind_group_layout(0),
        entries=[{"binding": 0, "resource": {"buffer": verdict}}],
    )
    encoder = device.create_command_encoder()
    compute = encoder.begin_compute_pass()
    compute.set_pipeline(pipeline)
    compute.set_bind_group(0, group)
    compute.dispatch_workgroups(1)
    compute.end()
    device.queue.submit([encoder.finish()])
    return any(device.queue.read_buffer(verdict))
