"""A program's pipelines, and its commands bound to real buffers and sizes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import wgpu

from compiler_bridge.program.format import PUSH_CONSTANT_GROUP, Command, Dispatch, Kernel
from compiler_bridge.runtime.arguments import evaluate
from compiler_bridge.runtime.device import Device, GPUBuffer, reporting, shader_module
from compiler_bridge.runtime.elements import Array
from compiler_bridge.runtime.errors import RunError

_BINDING_TYPES = {"read": "read-only-storage", "read_write": "storage"}
_SLOT_WORDS = 64
"""A binding's offset must be a multiple of 256 bytes."""


def walk(commands: Sequence[Command]) -> Iterator[Command]:
    """Every command once, nested ones too, in the order written."""
    for command in commands:
        yield command
        if command["op"] == "repeat":
            yield from walk(command["body"])
        elif command["op"] == "while":
            yield from walk(command["test"] + command["body"])
        elif command["op"] == "branch":
            yield from walk(command["then"] + command["otherwise"])


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple


class Pipeline(NamedTuple):
    handle: Any
    layouts: list[Any]


def build_pipeline(device: Device, kernel: Kernel) -> Pipeline:
    # An automatic layout would drop the bindings that the shader happens not to use.
    groups = [[_BINDING_TYPES[binding["access"]] for binding in kernel["bindings"]]]
    if kernel["push_constants"]:
        groups += [[]] * (PUSH_CONSTANT_GROUP - 1) + [["uniform"]]
    with reporting(f"build the kernel {kernel['name']}", min(kernel["lines"], default=None)):
        layouts = [
            device.create_bind_group_layout(
                entries=[
                    {"binding": k, "visibility": wgpu.ShaderStage.COMPUTE, "buffer": {"type": kind}}
                    for k, kind in enumerate(group)
                ]
            )
            for group in groups
        ]
        handle = device.create_compute_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=layouts),
            compute={"module": shader_module(device, kernel["wgsl"]), "entry_point": "main"},
        )
    return Pipeline(handle, layouts)


@dataclass
class Launch:
    """A dispatch that is ready to be recorded."""

    dispatch: Dispatch
    pipeline: Any
    groups: list[Any]
    grid: list[int]


class Plan:
    """Commands at one set of sizes. The push constants of them all share one uniform buffer."""

    def __init__(
        self,
        device: Device,
        commands: list[Command],
        pipelines: Sequence[Pipeline],
        buffers: dict[int, GPUBuffer],
        sizes: list[int],
    ) -> None:
        self.device, self.commands, self.buffers, self.sizes = device, commands, buffers, sizes
        self._slots: list[tuple[int, Dispatch]] = []
        self._words = 0
        for command in walk(commands):
            if command["op"] == "dispatch":
                self._slots.append((self._words, command))
                self._words += round_up(len(command["push_constants"]), _SLOT_WORDS)
        self._uniforms = device.create_buffer(
            size=max(4 * self._words, 16),
            usage=wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_DST,
        )
        self._launches = {
            id(dispatch): self._bind(dispatch, pipelines[dispatch["kernel"]], slot)
            for slot, dispatch in self._slots
        }

    def launch(self, dispatch: Dispatch) -> Launch:
        return self._launches[id(dispatch)]

    def push_constants(self, inputs: Sequence[Array]) -> None:
        """Writes every dispatch's push constants, given the device words of each input."""
        if not self._words:
            return
        words = np.zeros(self._words, np.uint32)
        for slot, dispatch in self._slots:
            for position, word in enumerate(dispatch["push_constants"], slot):
                words[position] = self._word(word, inputs)
        self.device.queue.write_buffer(self._uniforms, 0, words)

    def destroy(self) -> None:
        self._uniforms.destroy()

    def _word(self, word: Mapping[str, Any], inputs: Sequence[Array]) -> int:
        if "size" in word:
            return evaluate(word["size"], self.sizes) % 2**32
        return int(inputs[word["input"]][word["word"]])

    def _bind(self, dispatch: Dispatch, pipeline: Pipeline, slot: int) -> Launch:
        grid = [evaluate(size, self.sizes) for size in dispatch["grid"]]
        most = self.device.limits["max-compute-workgroups-per-dimension"]
        if max(grid) > most:
            raise RunError(
                f"the tensor is too large for this adapter: it needs {max(grid):,} workgroups "
                f"in one dimension, and the limit is {most:,}",
                dispatch["line"],
            )
        size = round_up(4 * len(dispatch["push_constants"]), 16)
        resources = {
            0: [{"buffer": self.buffers[index]} for index in dispatch["buffers"]],
            PUSH_CONSTANT_GROUP: [{"buffer": self._uniforms, "offset": 4 * slot, "size": size}],
        }
        groups = [
            self.device.create_bind_group(
                layout=layout,
                entries=[
                    {"binding": k, "resource": resource}
                    for k, resource in enumerate(resources.get(group, []))
                ],
            )
            for group, layout in enumerate(pipeline.layouts)
        ]
        return Launch(dispatch, pipeline.handle, groups, grid)
