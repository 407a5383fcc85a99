"""Turns commands into as few compute passes, submits and read-backs as they allow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from compiler_bridge.program.format import PUSH_CONSTANT_GROUP, Command
from compiler_bridge.runtime import wgpu_native
from compiler_bridge.runtime.device import Device, GPUBuffer, round_up
from compiler_bridge.runtime.elements import Array
from compiler_bridge.runtime.errors import RunError
from compiler_bridge.runtime.plan import Launch, Plan
from compiler_bridge.runtime.session import Session
from compiler_bridge.runtime.sizes import evaluate
from compiler_bridge.runtime.transfers import Pieces

_WORK_PER_SUBMIT = 2**35
"""A third of a second at a laptop's 100 GFLOP/s. Windows resets a driver after two seconds."""
COMMANDS_PER_SUBMIT = 2048
_SUBMITS_IN_FLIGHT = 16
"""A long run waits after so many, which bounds its memory and lets Ctrl+C end it."""
_HEAD_START = 48
"""The first submit is this short, and each is twice the last, so the GPU works as we record."""


class Recorder:
    def __init__(self, device: Device, first_submit: int = _HEAD_START) -> None:
        self.device, self.session = device, Session.of(device)
        self._encoder: Any = None
        self._pass: Any = None
        self._push_constants: Any = None
        self._commands, self._work, self._submits = 0, 0, 0
        self._most_commands = first_submit
        self._most_workgroups = device.limits["max-compute-workgroups-per-dimension"]
        self._native = wgpu_native.pass_functions() if wgpu_native.provides(device) else None

    def replay(self, plan: Plan, commands: Sequence[Command]) -> None:
        buffers, sizes = plan.buffers, plan.sizes or []
        for command in commands:
            if command["op"] == "dispatch":
                self.dispatch(plan, plan.launches[id(command)])
            elif command["op"] == "copy":
                size = evaluate(command["bytes"], sizes)
                self.copy(buffers[command["source"]], buffers[command["target"]], size)
            elif command["op"] == "repeat":
                for _ in range(evaluate(command["count"], sizes)):
                    self.replay(plan, command["body"])
            elif command["op"] == "while":
                self.replay(plan, command["test"])
                while self.first_word(buffers[command["condition"]]):
                    self.replay(plan, command["body"])
                    self.replay(plan, command["test"])
            elif command["op"] == "choose":
                holds = evaluate(command["size"], sizes) >= 0
                self.replay(plan, command["then"] if holds else command["otherwise"])
            else:
                taken = self.first_word(buffers[command["condition"]])
                self.replay(plan, command["then"] if taken else command["otherwise"])

    def dispatch(self, plan: Plan, launch: Launch) -> None:
        grid = launch.grid
        if not grid:
            return
        if max(grid) > self._most_workgroups:
            raise RunError(
                f"the tensor is too large for this adapter: it needs {max(grid):,} workgroups "
                f"in one dimension, and the limit is {self._most_workgroups:,}",
                launch.dispatch["line"],
                "too-large",
            )
        self._make_room(launch.work)
        compute = self._pass or self.inside_pass()
        if launch.push_constants not in (None, self._push_constants):
            if self._push_constants is None:
                for index in range(1, PUSH_CONSTANT_GROUP):
                    compute.set_bind_group(index, plan.pipelines.empty_group)
            compute.set_bind_group(PUSH_CONSTANT_GROUP, launch.push_constants)
            self._push_constants = launch.push_constants
        if self._native:
            set_pipeline, set_bind_group, dispatch_workgroups, null = self._native
            handle = wgpu_native.handle
            encoder = handle(compute)
            set_pipeline(encoder, handle(launch.pipeline.handle))
            set_bind_group(encoder, 0, handle(launch.group), 0, null)
            dispatch_workgroups(encoder, *grid)
        else:
            compute.set_pipeline(launch.pipeline.handle)
            compute.set_bind_group(0, launch.group)
            compute.dispatch_workgroups(*grid)

    def copy(
        self, source: GPUBuffer, target: GPUBuffer, size: int, start: int = 0, offset: int = 0
    ) -> None:
        """From `start` in the source to `offset` in the target."""
        if size > 0 and source is not target:
            self._make_room(size)
            whole = round_up(size, 4)
            self.outside_pass().copy_buffer_to_buffer(source, start, target, offset, whole)

    def copy_pieces(self, sources: Pieces, targets: Pieces) -> None:
        """Copies a tensor, however each side is cut."""
        start = 0
        for source, length in sources:
            offset = 0
            for target, room in targets:
                first, last = max(start, offset), min(start + length, offset + room)
                self.copy(source, target, last - first, first - start, first - offset)
                offset += room
            start += length

    def _make_room(self, work: int) -> None:
        is_full = self._commands >= self._most_commands or self._work + work > _WORK_PER_SUBMIT
        if is_full and self._commands:
            self._most_commands = min(2 * self._most_commands, COMMANDS_PER_SUBMIT)
            self._submits += 1
            if self._submits < _SUBMITS_IN_FLIGHT:
                self.submit()
            else:
                self.read([])
        self._commands += 1
        self._work += work

    def first_word(self, buffer: GPUBuffer) -> int:
        return int(self.read([[(buffer, 4)]])[0].view(np.uint32)[0])

    def submit(self) -> None:
        if self._encoder is not None:
            self.device.queue.submit([self._take_encoder().finish()])

    def read(self, tensors: Sequence[Pieces]) -> list[Array]:
        """Submits all that is recorded, waits, and gives the bytes of each tensor."""
        self._submits = 0
        return self.session.read(self._take_encoder(), tensors)

    def _take_encoder(self) -> Any:
        encoder, self._encoder = self.outside_pass(), None
        self._commands = self._work = 0
        return encoder

    def inside_pass(self) -> Any:
        """The open compute pass, which consecutive dispatches share."""
        if self._pass is None:
            writes = self.timestamp_writes()
            self._pass = self.outside_pass().begin_compute_pass(timestamp_writes=writes)
        return self._pass

    def outside_pass(self) -> Any:
        """The command encoder, with no pass open."""
        if self._pass is not None:
            compute, self._pass, self._push_constants = self._pass, None, None
            compute.end()
        if self._encoder is None:
            self._encoder = self.device.create_command_encoder()
        return self._encoder

    def timestamp_writes(self) -> dict[str, Any] | None:
        """What the next pass records of the time; a stopwatch overrides it."""
        return None
