"""A list of commands, bound to real buffers and sizes. Only what changes is bound again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import wgpu

from compiler_bridge.program.format import Command, Dispatch, walk
from compiler_bridge.runtime.device import GPUBuffer, round_up
from compiler_bridge.runtime.elements import Array
from compiler_bridge.runtime.pipelines import Pipeline, Pipelines
from compiler_bridge.runtime.sizes import SizeTable

_SLOT_WORDS = 64
"""A binding's offset must be a multiple of 256 bytes."""
_MOST_GROUPS = 8
"""How many bind groups a dispatch keeps, for the buffers that it has lately been given."""
_FLOPS_PER_BYTE = 8


@dataclass(eq=False, slots=True)
class Launch:
    """A dispatch that is ready to be recorded. `work` is in flops, with traffic counted as such."""

    dispatch: Dispatch
    pipeline: Pipeline
    size_places: list[int]
    push_constants: Any = None
    group: Any = None
    grid: Sequence[int] = ()
    work: int = 0
    recent_groups: dict[tuple[GPUBuffer, ...], Any] = field(default_factory=dict)


class Plan:
    def __init__(
        self, pipelines: Pipelines, commands: list[Command], buffers: Mapping[int, GPUBuffer]
    ) -> None:
        self.device, self.pipelines, self.commands = pipelines.device, pipelines, commands
        self.buffers = dict(buffers)
        self.sizes: list[int] | None = None
        self.table = SizeTable()
        self.launches = {
            id(command): Launch(
                command,
                pipelines.built[command["kernel"]],
                list(map(self.table.add, [*command["grid"], command["flops"], command["bytes"]])),
            )
            for command in walk(commands)
            if command["op"] == "dispatch"
        }
        self._users: dict[int, list[Launch]] = defaultdict(list)
        self._by_shape: dict[tuple[int, ...], list[Launch]] = defaultdict(list)
        for launch in self.launches.values():
            self._by_shape[tuple(launch.size_places)].append(launch)
            for index in launch.dispatch["buffers"]:
                self._users[index].append(launch)
        self._unbound = set(self.launches.values())
        self._lay_out_push_constants()

    def _lay_out_push_constants(self) -> None:
        """One uniform buffer holds them all. Dispatches with equal words share a part of it."""
        users: dict[tuple[int | tuple[int, int], ...], list[Launch]] = defaultdict(list)
        for launch in self.launches.values():
            given: Sequence[Mapping[str, Any]] = launch.dispatch["push_constants"]
            if given:
                words = [
                    self.table.add(w["size"]) if "size" in w else (w["input"], w["word"])
                    for w in given
                ]
                users[tuple(words)].append(launch)
        self._words = np.zeros(sum(round_up(len(words), _SLOT_WORDS) for words in users), np.uint32)
        self._sources: list[tuple[int, int | tuple[int, int]]] = []
        usage = wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_DST
        self._uniforms = self.device.create_buffer(size=max(self._words.nbytes, 16), usage=usage)
        start = 0
        for key, launches in users.items():
            self._sources += enumerate(key, start)
            part = {
                "buffer": self._uniforms,
                "offset": 4 * start,
                "size": round_up(4 * len(key), 16),
            }
            group = self._group(self.pipelines.push_constant_layout, [part])
            for launch in launches:
                launch.push_constants = group
            start += round_up(len(key), _SLOT_WORDS)
        self.scalar_inputs = {word[0] for _, word in self._sources if isinstance(word, tuple)}

    def resize(self, sizes: list[int]) -> None:
        self.sizes = sizes
        self.table.update(sizes)
        values = self.table.values
        for places, launches in self._by_shape.items():
            *grid, flops, traffic = [values[place] for place in places]
            work = flops + _FLOPS_PER_BYTE * traffic
            for launch in launches:
                launch.grid, launch.work = grid if min(grid) > 0 else (), work

    def place(self, index: int, buffer: GPUBuffer) -> None:
        if self.buffers.get(index) is not buffer:
            self.buffers[index] = buffer
            self._unbound.update(self._users.get(index, ()))

    def bind(self, scalars: Mapping[int, Array]) -> None:
        """The last step before a replay, given the device words of each of `scalar_inputs`."""
        for launch in self._unbound:
            buffers = tuple([self.buffers[index] for index in launch.dispatch["buffers"]])
            recent = launch.recent_groups
            if buffers not in recent:
                if len(recent) == _MOST_GROUPS:
                    del recent[next(iter(recent))]
                resources = [{"buffer": buffer} for buffer in buffers]
                recent[buffers] = self._group(launch.pipeline.layout, resources)
            launch.group = recent[buffers]
        self._unbound.clear()
        if self._sources:
            values = self.table.values
            for position, word in self._sources:
                self._words[position] = (
                    values[word] % 2**32 if isinstance(word, int) else scalars[word[0]][word[1]]
                )
            self.device.queue.write_buffer(self._uniforms, 0, self._words)

    def use_rebuilt_pipelines(self) -> None:
        for launch in self.launches.values():
            launch.pipeline = self.pipelines.built[launch.dispatch["kernel"]]

    def destroy(self) -> None:
        self._uniforms.destroy()

    def _group(self, layout: Any, resources: Sequence[dict[str, Any]]) -> Any:
        entries = [{"binding": k, "resource": resource} for k, resource in enumerate(resources)]
        return self.device.create_bind_group(layout=layout, entries=entries)
