"""Turns commands into as few compute passes, submits and read-backs as they allow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import wgpu

from compiler_bridge.program.format import Command
from compiler_bridge.runtime.arguments import evaluate
from compiler_bridge.runtime.device import Device, GPUBuffer
from compiler_bridge.runtime.elements import Array
from compiler_bridge.runtime.plan import Launch, Plan, round_up

_COMMANDS_PER_SUBMIT = 2048
"""A long counted loop is sent in pieces, which bounds its memory and lets Ctrl+C end it."""


class Recorder:
    def __init__(self, device: Device) -> None:
        self.device = device
        self._encoder = device.create_command_encoder()
        self._pass: Any = None
        self._recorded = 0

    def replay(self, plan: Plan, commands: Sequence[Command]) -> None:
        buffers = plan.buffers
        for command in commands:
            if command["op"] == "dispatch":
                self.dispatch(plan.launch(command))
            elif command["op"] == "copy":
                size = evaluate(command["bytes"], plan.sizes)
                self.copy(buffers[command["source"]], buffers[command["target"]], size)
            elif command["op"] == "repeat":
                for _ in range(evaluate(command["count"], plan.sizes)):
                    self.replay(plan, command["body"])
                    if self._recorded >= _COMMANDS_PER_SUBMIT:
                        self.read([])
            elif command["op"] == "while":
                self.replay(plan, command["test"])
                while self.first_word(buffers[command["condition"]]):
                    self.replay(plan, command["body"])
                    self.replay(plan, command["test"])
            else:
                taken = self.first_word(buffers[command["condition"]])
                self.replay(plan, command["then"] if taken else command["otherwise"])

    def dispatch(self, launch: Launch) -> None:
        if min(launch.grid) <= 0:
            return
        compute = self.inside_pass()
        compute.set_pipeline(launch.pipeline)
        for index, group in enumerate(launch.groups):
            compute.set_bind_group(index, group)
        compute.dispatch_workgroups(*launch.grid)
        self._recorded += 1

    def copy(self, source: GPUBuffer, target: GPUBuffer, size: int, offset: int = 0) -> None:
        if size > 0 and source is not target:
            self.outside_pass().copy_buffer_to_buffer(source, 0, target, offset, size)
            self._recorded += 1

    def first_word(self, buffer: GPUBuffer) -> int:
        return int(self.read([(buffer, 4)])[0][0])

    def read(self, ranges: Sequence[tuple[GPUBuffer, int]]) -> list[Array]:
        """Submits all that is recorded, waits, and gives the first bytes of each buffer."""
        # Eight-byte elements must stay aligned.
        offsets = [0, *np.cumsum([round_up(size, 8) for _, size in ranges]).tolist()]
        if offsets[-1] > self.device.limits["max-buffer-size"] and len(ranges) > 1:
            return [words for one in ranges for words in self.read([one])]
        staging = self.device.create_buffer(
            size=max(offsets[-1], 8), usage=wgpu.BufferUsage.MAP_READ | wgpu.BufferUsage.COPY_DST
        )
        try:
            if not ranges:
                # Mapping waits only for work that uses the buffer.
                self.outside_pass().clear_buffer(staging)
            for (buffer, size), offset in zip(ranges, offsets, strict=False):
                self.copy(buffer, staging, size, offset)
            self.device.queue.submit([self.outside_pass().finish()])
            # Plain "READ" makes wgpu-py submit a second, empty command buffer.
            staging.map_sync("READ_NOSYNC")
            data = staging.read_mapped()
        finally:
            staging.destroy()
        self._encoder, self._recorded = self.device.create_command_encoder(), 0
        return [
            np.frombuffer(data, np.uint32, size // 4, offset)
            for (_, size), offset in zip(ranges, offsets, strict=False)
        ]

    def inside_pass(self) -> Any:
        """The open compute pass, which consecutive dispatches share."""
        if self._pass is None:
            self._pass = self._encoder.begin_compute_pass(timestamp_writes=self.timestamp_writes())
        return self._pass

    def outside_pass(self) -> Any:
        """The command encoder, with no pass open."""
        if self._pass is not None:
            self._pass.end()
            self._pass = None
        return self._encoder

    def timestamp_writes(self) -> dict[str, Any] | None:
        """What the next pass records of the time; a stopwatch overrides it."""
        return None
