"""A loaded program: its buffers and pipelines, and the steps of one call."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Self

from compiler_bridge.program.format import Constant, Program, Tensor
from compiler_bridge.runtime import lavapipe
from compiler_bridge.runtime.arguments import bound_sizes, checked_arguments, evaluate
from compiler_bridge.runtime.device import (
    Device,
    GPUBuffer,
    default_device,
    has_feature,
    reporting,
    storage_buffer,
)
from compiler_bridge.runtime.elements import (
    DEVICE_DTYPES,
    Array,
    from_packed,
    from_words,
    packed_size,
    to_words,
)
from compiler_bridge.runtime.errors import RunError
from compiler_bridge.runtime.plan import Plan, build_pipeline, round_up
from compiler_bridge.runtime.recorder import Recorder

Resources = Mapping[str, bytes | memoryview]


def load(program: Program, *, device: Device = None, resources: Resources | None = None) -> Module:
    """Builds the pipelines, uploads the constants and runs the setup commands.

    `resources` holds the bytes of each `dense_resource` that the source only named.
    """
    return Module(program, device or default_device(), resources or {})


class Module:
    """Call it with NumPy arrays; it returns a list of them. Calls from threads take turns."""

    def __init__(self, program: Program, device: Device, resources: Resources) -> None:
        for feature in program.features:
            if not has_feature(device, feature):
                raise RunError(f"the program was compiled for {feature}, which this adapter lacks")
        constants = [_constant_bytes(constant, resources) for constant in program.constants]
        if lavapipe.cuts_loops(device):
            program = lavapipe.guarded(program, device)
        self.program, self.device = program, device
        self._is_unrolled = False
        self._pipelines = [build_pipeline(device, kernel) for kernel in program.kernels]
        self._buffers: dict[int, GPUBuffer] = {}
        self._plan: Plan | None = None
        self._lock = threading.Lock()
        self._destroyed = False
        with reporting("load the program"):
            self._set_up(constants)
            if not program.sizes:
                self._plan_for([])

    def __call__(self, *arguments: object) -> list[Array]:
        with self._lock, reporting("run the program"):
            return self._patiently(
                lambda: self._execute(self.upload(arguments), self.program.outputs)
            )

    def _patiently(self, work: Callable[[], list[Array]]) -> list[Array]:
        """Where lavapipe cuts a loop short, once more with fewer and longer steps."""
        try:
            return work()
        except RunError as error:
            if lavapipe.CUT_SHORT not in str(error) or self._is_unrolled:
                raise
        self._is_unrolled = True
        kernels = map(lavapipe.unrolled, self.program.kernels)
        self._pipelines = [build_pipeline(self.device, kernel) for kernel in kernels]
        self._drop_plan()
        return work()

    def upload(self, arguments: Sequence[object]) -> Plan:
        """The first half of a call: puts the arguments on the device."""
        if self._destroyed:
            raise RunError("the module has been destroyed")
        arrays = checked_arguments(self.program, arguments)
        plan = self._plan_for(bound_sizes(self.program, arrays))
        inputs = []
        for declared, array in zip(self.program.inputs, arrays, strict=True):
            inputs.append(to_words(array, declared["dtype"]))
            if declared["buffer"] is not None:
                self._write(declared["buffer"], inputs[-1])
        plan.push_constants(inputs)
        return plan

    def destroy(self) -> None:
        """Frees the device memory now, rather than when the module is collected."""
        with self._lock:
            self._destroyed = True
            self._drop_plan()
            while self._buffers:
                self._buffers.popitem()[1].destroy()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.destroy()

    def _set_up(self, constants: Sequence[bytes | memoryview]) -> None:
        program = self.program
        for index, buffer in enumerate(program.buffers):
            if isinstance(buffer["bytes"], int):
                self._allocate(index, buffer["bytes"])
            if "constant" in buffer:
                dtype = program.constants[buffer["constant"]]["dtype"]
                values = from_packed(constants[buffer["constant"]], dtype)
                self._write(index, to_words(values, dtype))
        self._patiently(self._run_setup)
        for index, buffer in enumerate(program.buffers):
            if buffer["role"] == "setup":
                self._buffers.pop(index).destroy()

    def _run_setup(self) -> list[Array]:
        plan = Plan(self.device, self.program.setup, self._pipelines, self._buffers, [])
        try:
            return self._execute(plan, [])
        finally:
            plan.destroy()

    def _plan_for(self, sizes: list[int]) -> Plan:
        if self._plan is None or self._plan.sizes != sizes:
            self._drop_plan()
            for index, buffer in enumerate(self.program.buffers):
                if buffer["role"] == "call":
                    self._allocate(index, evaluate(buffer["bytes"], sizes))
            commands = self.program.commands
            self._plan = Plan(self.device, commands, self._pipelines, self._buffers, sizes)
        return self._plan

    def _drop_plan(self) -> None:
        if self._plan is not None:
            self._plan.destroy()
            self._plan = None

    def _allocate(self, index: int, size: int) -> None:
        size = max(round_up(size, 16), 16)
        if index in self._buffers and self._buffers[index].size != size:
            self._buffers.pop(index).destroy()
        if index not in self._buffers:
            self._buffers[index] = storage_buffer(self.device, size)

    def _write(self, index: int, words: Array) -> None:
        if words.size:
            self.device.queue.write_buffer(self._buffers[index], 0, words)

    def _execute(self, plan: Plan, results: Sequence[Tensor]) -> list[Array]:
        shapes = [[max(evaluate(n, plan.sizes), 0) for n in result["shape"]] for result in results]
        ranges = [
            (self._buffers[r["buffer"]], math.prod(shape) * DEVICE_DTYPES[r["dtype"]].itemsize)
            for r, shape in zip(results, shapes, strict=True)
        ]
        recorder = Recorder(self.device)
        if self.program.status is not None:
            status = self._buffers[self.program.status]
            recorder.outside_pass().clear_buffer(status)
            ranges.append((status, 4))
        recorder.replay(plan, plan.commands)
        words = recorder.read(ranges)
        if self.program.status is not None and (failed := int(words.pop()[0])):
            assertion = self.program.assertions[failed - 1]
            raise RunError(f"assertion failed: {assertion['message']}", assertion["line"])
        return [
            from_words(data, result["dtype"]).reshape(shape)
            for data, result, shape in zip(words, results, shapes, strict=True)
        ]


def _constant_bytes(constant: Constant, resources: Resources) -> bytes | memoryview:
    if constant["data"] is not None:
        return constant["data"]
    name = constant["resource"]
    if name is None or name not in resources:
        raise RunError(
            f"the weights of dense_resource<{name}> are missing: export the model with its "
            "dialect_resources block, or pass their bytes to load() in `resources`"
        )
    data = memoryview(resources[name]).cast("B")
    wanted = constant["count"] * packed_size(constant["dtype"])
    if len(data) != wanted:
        raise RunError(
            f"dense_resource<{name}> has {len(data):,} bytes, but "
            f"{constant['count']:,} elements of {constant['dtype']} take {wanted:,}"
        )
    return data
