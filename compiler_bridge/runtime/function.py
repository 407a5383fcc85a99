"""One function of a loaded program: the buffers of its arguments, its scratch and its results."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from compiler_bridge.program.format import Command, Dispatch, Function, Input, Program, Tensor, walk
from compiler_bridge.runtime.arguments import (
    Argument,
    bound_sizes,
    check_requirements,
    checked_arguments,
)
from compiler_bridge.runtime.device import GPUBuffer
from compiler_bridge.runtime.elements import stored_bytes, to_stored
from compiler_bridge.runtime.pipelines import Pipelines
from compiler_bridge.runtime.plan import Plan
from compiler_bridge.runtime.recorder import Recorder
from compiler_bridge.runtime.session import Receipt
from compiler_bridge.runtime.slots import Slot
from compiler_bridge.runtime.tensor import DeviceTensor
from compiler_bridge.runtime.transfers import Pieces


def buffers_of(port: Input | Tensor) -> list[int]:
    if "pieces" in port:
        return [piece["buffer"] for piece in port["pieces"]]
    return [] if port["buffer"] is None else [port["buffer"]]


def _piece_sizes(port: Input | Tensor, shape: Sequence[int]) -> list[int]:
    if "pieces" in port:
        return [piece["bytes"] for piece in port["pieces"]]
    return [stored_bytes(math.prod(shape), port["dtype"], port.get("storage", "word"))]


def written_by(program: Program, dispatch: Dispatch) -> list[int]:
    pairs = zip(dispatch["buffers"], program.kernels[dispatch["kernel"]]["bindings"], strict=True)
    return [index for index, binding in pairs if binding["access"] == "read_write"]


def written_buffers(program: Program, commands: Sequence[Command]) -> set[int]:
    written = set()
    for command in walk(commands):
        if command["op"] == "dispatch":
            written.update(written_by(program, command))
        elif command["op"] == "copy":
            written.add(command["target"])
    return written


def used_buffers(commands: Sequence[Command]) -> set[int]:
    used = set()
    for command in walk(commands):
        if command["op"] == "dispatch":
            used.update(command["buffers"])
        elif command["op"] == "copy":
            used.update((command["source"], command["target"]))
        elif command["op"] == "while" or command["op"] == "branch":
            used.add(command["condition"])
    return used


class Result(NamedTuple):
    """Where a result lies once the commands have run."""

    port: Tensor
    shape: tuple[int, ...]
    pieces: Pieces


class LoadedFunction:
    """`shared` holds the buffers that outlast a call. Each other one has a slot here."""

    def __init__(
        self,
        program: Program,
        function: Function,
        pipelines: Pipelines,
        shared: Mapping[int, GPUBuffer],
    ) -> None:
        self.function, self.device = function, pipelines.device
        self.plan = plan = Plan(pipelines, function["commands"], shared)
        self._ports = [*function["outputs"], *function.get("logs", ())]
        inputs, outputs = (
            {index for port in ports for index in buffers_of(port)}
            for ports in (function["inputs"], self._ports)
        )
        own = (used_buffers(plan.commands) | inputs | outputs) - shared.keys()
        sizes = {index: program.buffers[index]["bytes"] for index in sorted(own)}
        self._places = {index: plan.table.add(size) for index, size in sizes.items()}
        self._slots = {k: Slot(self.device, not isinstance(n, int)) for k, n in sizes.items()}
        self._scratch = sorted(own - inputs - outputs)
        self._fresh_results = sorted((own & outputs) - inputs)
        self._overwritten = written_buffers(program, plan.commands) | outputs
        self._shapes = [list(map(plan.table.add, port["shape"])) for port in self._ports]
        self._copies: dict[tuple[int, int], Slot] = {}
        self._donated: dict[int, DeviceTensor] = {}

    def prepare(self, recorder: Recorder, arguments: Sequence[object]) -> None:
        """Checks the arguments, puts them on the device, and binds the plan."""
        plan, function = self.plan, self.function
        checked = checked_arguments(function, arguments, recorder.session)
        if (sizes := bound_sizes(function, checked)) != plan.sizes:
            self._resize(sizes)
        for index in self._fresh_results:
            self._own(index)
        self._donated.clear()
        for declared, argument in zip(function["inputs"], checked, strict=True):
            self._place(recorder, declared, argument)
        scalars = {
            k: to_stored(np.asarray(checked[k]), function["inputs"][k]["dtype"], "word")
            for k in plan.scalar_inputs
        }
        plan.bind({k: data.view(np.uint32) for k, data in scalars.items()})

    def _resize(self, sizes: list[int]) -> None:
        check_requirements(self.function, sizes)
        try:
            self.plan.resize(sizes)
            for index in self._scratch:
                self._own(index)
        except BaseException:
            self.plan.sizes = None
            raise

    def _own(self, index: int) -> GPUBuffer:
        buffer = self._slots[index].buffer(self.plan.table.values[self._places[index]])
        self.plan.place(index, buffer)
        return buffer

    def _place(self, recorder: Recorder, declared: Input, argument: Argument) -> None:
        indices = buffers_of(declared)
        if not indices:
            return
        sizes = _piece_sizes(declared, argument.shape)
        if isinstance(argument, DeviceTensor) and sizes == [size for _, size in argument.pieces]:
            is_donated = declared.get("donated", False)
            if is_donated or self._overwritten.isdisjoint(indices):
                for index, (buffer, _) in zip(indices, argument.pieces, strict=True):
                    self.plan.place(index, buffer)
                    if is_donated:
                        self._donated[index] = argument
                return
        pieces = list(zip(map(self._own, indices), sizes, strict=True))
        if isinstance(argument, DeviceTensor):
            recorder.copy_pieces(argument.pieces, pieces)
        else:
            data = to_stored(argument, declared["dtype"], declared.get("storage", "word"))
            recorder.session.transfers.upload(pieces, data)

    def results(self) -> list[Result]:
        """The outputs, and then the logs."""
        values, results = self.plan.table.values, []
        for port, places in zip(self._ports, self._shapes, strict=True):
            shape = tuple([max(values[place], 0) for place in places])
            buffers = [self.plan.buffers[index] for index in buffers_of(port)]
            pieces = list(zip(buffers, _piece_sizes(port, shape), strict=True))
            results.append(Result(port, shape, pieces))
        return results

    def hand_over(self, recorder: Recorder, receipt: Receipt | None) -> list[DeviceTensor]:
        """Makes each result a tensor that owns its buffers."""
        tensors, taken = [], set()
        for number, (port, shape, found) in enumerate(self.results()):
            pieces, homes = [], []
            for index, (buffer, size) in zip(buffers_of(port), found, strict=True):
                home: Slot | None
                if index in taken or index not in self._slots:
                    # Weights, state and an earlier result stay with their owners.
                    is_open = bool(self.function["sizes"])
                    home = self._copies.setdefault((number, index), Slot(self.device, is_open))
                    recorder.copy(buffer, home.buffer(size), size)
                    buffer = home.take()
                elif (donor := self._donated.get(index)) is not None:
                    home = donor.surrender(buffer)
                else:
                    home = self._slots[index]
                    home.take()
                taken.add(index)
                pieces.append((buffer, size))
                homes.append(home)
            layout = port["dtype"], port.get("storage", "word")
            tensors.append(DeviceTensor(recorder.session, shape, *layout, pieces, homes, receipt))
        return tensors

    def release_donations(self, arguments: Sequence[object]) -> None:
        self._donated.clear()
        for declared, argument in zip(self.function["inputs"], arguments, strict=True):
            if declared.get("donated") and isinstance(argument, DeviceTensor):
                argument.release("was donated to a call; use that call's result in its place")

    def destroy(self) -> None:
        self.plan.destroy()
        for slot in [*self._slots.values(), *self._copies.values()]:
            slot.destroy()
