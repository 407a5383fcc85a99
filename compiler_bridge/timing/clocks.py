"""Keeps a GPU at its full clock speed while it is timed.

A driver lowers the clocks of a GPU that mostly waits, as one does while Python records commands
for it. An H100 then takes up to five times as long.
"""

from __future__ import annotations

from compiler_bridge.runtime.device import Device, storage_buffer

_WAIT = """
@group(0) @binding(0) var<storage, read_write> state: array<u32>;

@compute @workgroup_size(32)
fn main() {
  var x = state[0];
  for (var step = 0; step < 20000; step++) {
    x = (x ^ (x >> 7u)) * 747796405u + 1u;
  }
  state[1] = x;
}
"""
_DISPATCH_US = 400
"""Roughly how long one dispatch of that shader takes."""


class Clocks:
    def __init__(self, device: Device) -> None:
        self.device = device
        shader = {"module": device.create_shader_module(code=_WAIT)}
        self._pipeline = device.create_compute_pipeline(layout="auto", compute=shader)
        self._group = device.create_bind_group(
            layout=self._pipeline.get_bind_group_layout(0),
            entries=[{"binding": 0, "resource": {"buffer": storage_buffer(device, 16)}}],
        )

    def hold(self, microseconds: float) -> None:
        """Gives the GPU light work for about this long, and returns at once."""
        if self.device.adapter.info["adapter_type"] == "CPU":
            return
        encoder = self.device.create_command_encoder()
        compute = encoder.begin_compute_pass()
        compute.set_pipeline(self._pipeline)
        compute.set_bind_group(0, self._group)
        for _ in range(int(microseconds / _DISPATCH_US)):
            compute.dispatch_workgroups(256)
        compute.end()
        self.device.queue.submit([encoder.finish()])
