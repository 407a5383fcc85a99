"""How long a warm call takes on the device, as a whole and dispatch by dispatch."""

from __future__ import annotations

import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import wgpu

from compiler_bridge.program.format import Dispatch
from compiler_bridge.runtime import wgpu_native
from compiler_bridge.runtime.device import Device, GPUBuffer, has_feature, reporting, storage_buffer
from compiler_bridge.runtime.function import buffers_of, written_buffers, written_by
from compiler_bridge.runtime.module import Module
from compiler_bridge.runtime.plan import Launch, Plan
from compiler_bridge.runtime.recorder import COMMANDS_PER_SUBMIT, Recorder
from compiler_bridge.runtime.sizes import evaluate
from compiler_bridge.timing.clocks import Clocks

_CALL_SAMPLE_US = 15_000
_DISPATCH_SAMPLE_US = 2_000
"""Work is repeated for about this long in each sample, since timestamps are coarse."""
_MOST_REPEATS = 200
_WARM_UP_US = 800_000
_RECORDING_US = 6_000


@dataclass(frozen=True)
class DispatchTime:
    """One run of a dispatch, alone; a call makes `runs` of them."""

    kernel: str
    line: int
    runs: int
    gpu_us: float
    gflops: float
    gbps: float


@dataclass(frozen=True)
class Measurement:
    """`gpu_us` starts with the inputs on the device; `wall_us` is a whole call from NumPy.

    `clock` is "wall" where the adapter has no timestamps, and the host's clock stood in for them.
    """

    adapter: str
    clock: str
    gpu_us: float
    wall_us: float
    dispatches: list[DispatchTime]


def measure(module: Module, arguments: Sequence[object], samples: int = 9) -> Measurement:
    """Each figure is the median of `samples`, after a warm-up."""
    device = module.device
    module(*arguments)
    wall_us = statistics.median(_wall_us(lambda: module(*arguments)) for _ in range(samples))
    with reporting(device, "time the program"):
        clocks, plan = Clocks(device), module.upload(arguments)
        clocks.hold(_WARM_UP_US)
        gpu_us = call_us(module, plan, clocks, samples)
        plan = module.upload(arguments)
        clocks.hold(_WARM_UP_US)
        profiler = _Profiler(module, plan, clocks, samples)
        profiler.replay(plan, plan.commands)
        profiler.read([])
    clock = "gpu" if has_feature(device, "timestamp-query") else "wall"
    return Measurement(device.adapter.summary, clock, gpu_us, wall_us, profiler.times())


def _wall_us(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1e6


class _Stopwatch(Recorder):
    """Takes the time from the start of its first pass to the end of its last."""

    def __init__(self, device: Device) -> None:
        super().__init__(device, COMMANDS_PER_SUBMIT)
        self._queries = device.create_query_set(type="timestamp", count=2)
        self._started = False
        self.inside_pass()

    def timestamp_writes(self) -> dict[str, Any]:
        start = {} if self._started else {"beginning_of_pass_write_index": 0}
        self._started = True
        return {"query_set": self._queries, "end_of_pass_write_index": 1, **start}

    def stop(self) -> float:
        usage = wgpu.BufferUsage.QUERY_RESOLVE | wgpu.BufferUsage.COPY_SRC
        stamps = self.device.create_buffer(size=16, usage=usage)
        self.inside_pass()
        self.outside_pass().resolve_query_set(self._queries, 0, 2, stamps, 0)
        start, end = self.read([[(stamps, 16)]])[0].view("uint64").tolist()
        is_native = wgpu_native.provides(self.device)
        tick = wgpu_native.timestamp_nanoseconds(self.device) if is_native else 1
        return float(end - start) * tick / 1e3


def repeats_us(device: Device, work: Callable[[Recorder], None], repeats: int) -> float:
    recorder = _Stopwatch(device) if has_feature(device, "timestamp-query") else Recorder(device)
    start = time.perf_counter()
    for _ in range(repeats):
        work(recorder)
    if isinstance(recorder, _Stopwatch):
        return recorder.stop() / repeats
    recorder.read([])
    return (time.perf_counter() - start) * 1e6 / repeats


def median_us(
    clocks: Clocks, work: Callable[[Recorder], None], sample_us: float, samples: int
) -> float:
    def sample(repeats: int) -> float:
        clocks.hold(sample_us + _RECORDING_US)
        return repeats_us(clocks.device, work, repeats)

    repeats = 1
    # The first rounds size the sample.
    for _ in range(2):
        repeats = max(1, min(int(sample_us / max(sample(repeats), 1)), _MOST_REPEATS))
    return statistics.median(sample(repeats) for _ in range(samples))


class Snapshot:
    """Copies of buffers as they are now, to put back after work that overwrites them."""

    def __init__(self, recorder: Recorder, buffers: Sequence[GPUBuffer]) -> None:
        self._pairs = [(each, storage_buffer(recorder.device, each.size)) for each in buffers]
        for buffer, saved in self._pairs:
            recorder.copy(buffer, saved, buffer.size)
        recorder.read([])

    def restore(self, recorder: Recorder) -> None:
        for buffer, saved in self._pairs:
            recorder.copy(saved, buffer, buffer.size)


def call_us(module: Module, plan: Plan, clocks: Clocks, samples: int) -> float:
    """A program that overwrites an input has it put back before each call, at its own cost."""
    inputs = {index for declared in module.program.inputs for index in buffers_of(declared)}
    overwritten = [plan.buffers[k] for k in written_buffers(module.program, plan.commands) & inputs]
    snapshot = Snapshot(Recorder(module.device), overwritten)

    def call(recorder: Recorder) -> None:
        snapshot.restore(recorder)
        recorder.replay(plan, plan.commands)

    return median_us(clocks, call, _CALL_SAMPLE_US, samples)


class _Profiler(Recorder):
    """Makes one call, pausing to time each dispatch on the data that it first meets."""

    def __init__(self, module: Module, plan: Plan, clocks: Clocks, samples: int) -> None:
        super().__init__(module.device)
        self._clocks = clocks
        self._program, self._plan, self._samples = module.program, plan, min(samples, 3)
        self._timed: dict[int, tuple[Dispatch, float]] = {}
        self._runs: Counter[int] = Counter()

    def dispatch(self, plan: Plan, launch: Launch) -> None:
        key = id(launch.dispatch)
        if key not in self._timed and launch.grid:
            written = written_by(self._program, launch.dispatch)
            snapshot = Snapshot(self, [self._plan.buffers[index] for index in written])
            microseconds = median_us(
                self._clocks,
                lambda to: to.dispatch(plan, launch),
                _DISPATCH_SAMPLE_US,
                self._samples,
            )
            self._timed[key] = launch.dispatch, microseconds
            snapshot.restore(self)
        self._runs[key] += 1
        super().dispatch(plan, launch)

    def times(self) -> list[DispatchTime]:
        sizes = self._plan.sizes or []
        return [
            DispatchTime(
                kernel=self._program.kernels[dispatch["kernel"]]["name"],
                line=dispatch["line"],
                runs=self._runs[key],
                gpu_us=microseconds,
                gflops=evaluate(dispatch["flops"], sizes) / max(1e3 * microseconds, 1),
                gbps=evaluate(dispatch["bytes"], sizes) / max(1e3 * microseconds, 1),
            )
            for key, (dispatch, microseconds) in self._timed.items()
        ]
