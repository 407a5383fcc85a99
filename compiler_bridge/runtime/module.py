"""A loaded program: its weights and state on the device, and the two ways to call it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Self, TypeAlias, TypeVar

import numpy as np

from compiler_bridge.program.format import Constant, Program
from compiler_bridge.runtime import lavapipe
from compiler_bridge.runtime.device import (
    Device,
    GPUBuffer,
    default_device,
    has_feature,
    reporting,
    storage_buffer,
)
from compiler_bridge.runtime.elements import OWN_DTYPES, Array, from_stored, stored_bytes, to_stored
from compiler_bridge.runtime.errors import ArgumentError, RunError
from compiler_bridge.runtime.function import LoadedFunction, used_buffers
from compiler_bridge.runtime.pipelines import Pipelines
from compiler_bridge.runtime.plan import Plan
from compiler_bridge.runtime.printing import read_logs
from compiler_bridge.runtime.recorder import Recorder
from compiler_bridge.runtime.session import Receipt, Session
from compiler_bridge.runtime.tensor import DeviceTensor, assertion_error
from compiler_bridge.runtime.transfers import CHUNK, write
from compiler_bridge.runtime.weights import Checkpoint, Resources, Weights

Progress: TypeAlias = Callable[[int, int], object]
_T = TypeVar("_T")


def load(
    program: Program,
    *,
    device: Device = None,
    resources: Resources | None = None,
    weights: Weights | None = None,
    progress: Progress | None = None,
) -> Module:
    """Builds the pipelines, uploads the constants and runs the setup commands.

    What the source only named comes from `weights`, a safetensors file, a folder of shards or a
    mapping of arrays; or as raw bytes from `resources`. `progress` is given the bytes uploaded so
    far, and their total.
    """
    return Module(program, device or default_device(), resources or {}, weights, progress)


class Module:
    """Call it with NumPy arrays for a list of them, or use `call`. Threads take turns."""

    def __init__(
        self,
        program: Program,
        device: Device,
        resources: Resources,
        weights: Weights | None = None,
        progress: Progress | None = None,
    ) -> None:
        for feature in program.features:
            if not has_feature(device, feature):
                raise RunError(f"the program was compiled for {feature}, which this adapter lacks")
        checkpoint = Checkpoint(weights, resources)
        constants = {
            index: checkpoint.chunks(program.constants[buffer["constant"]])
            for index, buffer in enumerate(program.buffers)
            if "constant" in buffer
        }
        if lavapipe.cuts_loops(device):
            program = lavapipe.guarded(program, device)
        self.program, self.device = program, device
        self.printed = ""
        """What the last call printed."""
        self._is_unrolled = self._is_destroyed = False
        self._shared: dict[int, GPUBuffer] = {}
        self._functions: dict[str, LoadedFunction] = {}
        with reporting(device, "load the program"):
            self._session = Session.of(device)
            self._pipelines = Pipelines(device, program.kernels)
        try:
            with self._turn("load the program"):
                self._set_up(constants, progress)
            self.reset()
        except BaseException:
            self.destroy()
            raise

    def __call__(self, *arguments: object, function: str | None = None) -> list[Array]:
        """Waits for the results, and reads them all back."""
        with self._turn("run the program"):
            loaded = self._function(function)
            is_repeatable = not any(isinstance(each, DeviceTensor) for each in arguments) and all(
                buffer["role"] != "state" for buffer in self.program.buffers
            )
            return self._patiently(lambda: self._run(loaded, arguments), is_repeatable)

    def call(self, *arguments: object, function: str | None = None) -> list[DeviceTensor]:
        """Starts a call, and gives its results as tensors on the device. If it prints, waits."""
        with self._turn("run the program"):
            loaded = self._function(function)
            with self._recorded(loaded, arguments) as (recorder, receipt):
                tensors = loaded.hand_over(recorder, receipt)
                recorder.submit()
            count = len(loaded.function["outputs"])
            try:
                self._read_logs(loaded, [log.numpy() for log in tensors[count:]])
            finally:
                for log in tensors[count:]:
                    log.destroy()
            return tensors[:count]

    def upload(self, arguments: Sequence[object], function: str | None = None) -> Plan:
        """The first half of a call: puts the arguments on the device."""
        with self._turn("upload the arguments"):
            loaded, recorder = self._function(function), Recorder(self.device)
            loaded.prepare(recorder, arguments)
            recorder.submit()
            return loaded.plan

    def reset(self) -> None:
        """Gives each mutable global its first value again."""
        with self._turn("reset the state"):
            recorder = Recorder(self.device)
            for index, buffer in enumerate(self.program.buffers):
                if "initial" in buffer:
                    first, state = self._shared[buffer["initial"]], self._shared[index]
                    recorder.copy(first, state, min(first.size, state.size))
                elif buffer["role"] == "state":
                    recorder.outside_pass().clear_buffer(self._shared[index])
            recorder.submit()

    def destroy(self) -> None:
        """Frees the device memory now, rather than when the module is collected."""
        with self._session.lock:
            self._is_destroyed = True
            while self._functions:
                self._functions.popitem()[1].destroy()
            while self._shared:
                self._shared.popitem()[1].destroy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.destroy()

    @contextmanager
    def _turn(self, activity: str) -> Iterator[None]:
        with self._session.lock, reporting(self.device, activity):
            if self._is_destroyed:
                raise RunError("the module has been destroyed")
            yield

    def _function(self, name: str | None) -> LoadedFunction:
        found = self._functions.get((name or self.program.function).removeprefix("@"))
        if found is None:
            names = ", ".join(f"@{known}" for known in self._functions)
            raise ArgumentError(f"there is no function {name}; the program has {names}")
        return found

    @contextmanager
    def _recorded(
        self, loaded: LoadedFunction, arguments: Sequence[object]
    ) -> Iterator[tuple[Recorder, Receipt | None]]:
        """Records a call, for the caller to submit."""
        self._session.make_room()
        self.printed, recorder = "", Recorder(self.device)
        loaded.prepare(recorder, arguments)
        receipts = {each.receipt for each in arguments if isinstance(each, DeviceTensor)}
        earlier = [each for each in receipts if each and (each.failed or not each.is_read)]
        try:
            yield recorder, self._replay(recorder, loaded.plan, earlier)
        finally:
            loaded.release_donations(arguments)

    def _replay(self, recorder: Recorder, plan: Plan, earlier: Sequence[Receipt]) -> Receipt | None:
        status = None if self.program.status is None else self._shared[self.program.status]
        if status is not None:
            recorder.outside_pass().clear_buffer(status)
        recorder.replay(plan, plan.commands)
        encoder = recorder.outside_pass()
        return self._session.receipt(encoder, status, self.program.assertions, earlier)

    def _run(self, loaded: LoadedFunction, arguments: Sequence[object]) -> list[Array]:
        with self._recorded(loaded, arguments) as (recorder, receipt):
            results = loaded.results()
            stored = recorder.read([result.pieces for result in results])
        arrays = [
            from_stored(data, math.prod(shape), port["dtype"], port.get("storage", "word")).reshape(
                shape
            )
            for data, (port, shape, _) in zip(stored, results, strict=True)
        ]
        count = len(loaded.function["outputs"])
        self._read_logs(loaded, arrays[count:])
        if receipt and receipt.failed:
            raise assertion_error(receipt.failed)
        return arrays[:count]

    def _read_logs(self, loaded: LoadedFunction, logs: Sequence[Array]) -> None:
        self.printed, fault = read_logs(loaded.function.get("formats", ()), logs)
        if fault:
            raise assertion_error(fault)

    def _patiently(self, work: Callable[[], _T], is_repeatable: bool = True) -> _T:
        """Where lavapipe cuts a loop short, once more with fewer and longer steps."""
        try:
            return work()
        except RunError as error:
            if lavapipe.CUT_SHORT not in str(error) or self._is_unrolled or not is_repeatable:
                raise
        self._is_unrolled = True
        self._pipelines.build(list(map(lavapipe.unrolled, self.program.kernels)))
        for loaded in self._functions.values():
            loaded.plan.use_rebuilt_pipelines()
        return work()

    def _set_up(self, constants: dict[int, Iterator[Array]], progress: Progress | None) -> None:
        program, in_setup = self.program, used_buffers(self.program.setup)
        for index, buffer in enumerate(program.buffers):
            if buffer["role"] != "call" or index == program.status or index in in_setup:
                assert isinstance(buffer["bytes"], int)
                self._shared[index] = storage_buffer(self.device, buffer["bytes"])
        self._upload(constants, progress)
        self._patiently(self._run_setup)
        for index in list(self._shared):
            if program.buffers[index]["role"] in ("setup", "call") and index != program.status:
                self._shared.pop(index).destroy()
        for function in program.functions:
            loaded = LoadedFunction(program, function, self._pipelines, self._shared)
            self._functions[function["function"]] = loaded

    def _upload(self, constants: dict[int, Iterator[Array]], progress: Progress | None) -> None:
        described = {
            k: self.program.constants[self.program.buffers[k]["constant"]] for k in constants
        }
        total = sum(map(_stored_size, described.values()))
        done = waited = 0
        for index, chunks in constants.items():
            dtype, storage = described[index]["dtype"], described[index].get("storage", "word")
            offset = 0
            for chunk in chunks:
                with np.errstate(over="ignore"):
                    data = to_stored(chunk.astype(OWN_DTYPES[dtype], copy=False), dtype, storage)
                write(self.device, self._shared[index], offset, data)
                offset, done = offset + data.size, done + data.size
                # The queue keeps a copy of all that is written, until it has been run.
                if done - waited >= 4 * CHUNK:
                    self._session.read(None, [])
                    waited = done
                if progress:
                    progress(done, total)

    def _run_setup(self) -> None:
        plan, recorder = (
            Plan(self._pipelines, self.program.setup, self._shared),
            Recorder(self.device),
        )
        try:
            plan.resize([])
            plan.bind({})
            self._session.make_room()
            receipt = self._replay(recorder, plan, [])
            recorder.read([])
        finally:
            plan.destroy()
        if receipt and receipt.failed:
            raise assertion_error(receipt.failed)


def _stored_size(constant: Constant) -> int:
    return stored_bytes(constant["count"], constant["dtype"], constant.get("storage", "word"))
