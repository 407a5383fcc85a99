"""Times the candidate schedules of a program's heavy kernels, and keeps the winners.

Each *trial* compiles the program with every heavy kernel's next candidate, and makes one call.
static/src/runtime/tuner.ts is this file's twin.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from compiler_bridge.program.format import Dispatch, Program, walk
from compiler_bridge.runtime import Module, RunError
from compiler_bridge.runtime.device import reporting
from compiler_bridge.runtime.elements import Array, from_stored, is_narrow, stored_bytes
from compiler_bridge.runtime.function import written_by
from compiler_bridge.runtime.plan import Launch, Plan
from compiler_bridge.runtime.recorder import Recorder
from compiler_bridge.runtime.sizes import evaluate
from compiler_bridge.timing.clocks import Clocks
from compiler_bridge.timing.measurement import Snapshot, call_us, median_us, repeats_us
from compiler_bridge.tuning import VERSION

_HEAVY_SHARE = 0.03
"""A kernel is heavy where it takes this much of a call's time."""
_CLEAR_GAIN = 1.05
"""Less is within the noise of a measurement."""
_HOPELESS = 1.5
_SAMPLE_US = 2_000
_WARM_UP_US = 400_000
_LONG_DISPATCH_US = 50_000
_UNTILED = ("rows", "parallel")
"""In place of a long tiled dispatch, these could run into a driver's watchdog."""
_TOLERANCE, _NARROW_TOLERANCE = 1e-4, 2e-2
_ROUNDS = 3


@dataclass
class KernelTime:
    """One candidate, in all the dispatches of one call. `written` is what the last one wrote."""

    name: str
    candidate: str
    candidates: int
    microseconds: float = 0
    longest_us: float = 0
    written: Sequence[tuple[str, Array]] = ()


class Outcome(NamedTuple):
    """`kernels` gives each winner's label by its kernel's key. The times are a whole call's."""

    kernels: dict[str, str]
    before_us: float
    after_us: float


class _Trial(Recorder):
    """Makes one call, pausing to time the dispatches of the kernels whose keys `bounds` has."""

    def __init__(self, module: Module, clocks: Clocks, bounds: Mapping[str, float] | None) -> None:
        super().__init__(module.device)
        self._program, self._clocks, self._bounds = module.program, clocks, bounds
        self.times: dict[str, KernelTime] = {}
        self._timed: dict[tuple[int, ...], float] = {}
        dispatches = (each for each in walk(self._program.commands) if each["op"] == "dispatch")
        self._last = {self._key(each): each for each in dispatches}

    def _key(self, dispatch: Dispatch) -> str:
        return str(self._program.kernels[dispatch["kernel"]]["schedule"].get("key", ""))

    def dispatch(self, plan: Plan, launch: Launch) -> None:
        key, kernel = self._key(launch.dispatch), self._program.kernels[launch.dispatch["kernel"]]
        if not key or not launch.grid or (self._bounds is not None and key not in self._bounds):
            return super().dispatch(plan, launch)
        if (alike := (launch.dispatch["kernel"], *launch.grid)) not in self._timed:
            self._timed[alike] = self._time(plan, launch, (self._bounds or {}).get(key, math.inf))
        schedule = kernel["schedule"]
        fresh = KernelTime(kernel["name"], schedule["candidate"], schedule["candidates"])
        time = self.times.setdefault(key, fresh)
        time.microseconds += self._timed[alike]
        time.longest_us = max(time.longest_us, self._timed[alike])
        super().dispatch(plan, launch)
        if launch.dispatch is self._last[key] and not time.written:
            time.written = list(self._written(plan, launch.dispatch))
        return None

    def _time(self, plan: Plan, launch: Launch, bound: float) -> float:
        def work(recorder: Recorder) -> None:
            recorder.dispatch(plan, launch)

        written = written_by(self._program, launch.dispatch)
        snapshot = Snapshot(self, [plan.buffers[index] for index in written])
        # A driver may compile a shader at its first dispatch.
        microseconds = min(repeats_us(self.device, work, 1) for _ in range(2))
        if microseconds < max(_HOPELESS * bound, _SAMPLE_US):
            microseconds = median_us(self._clocks, work, _SAMPLE_US, 3)
        snapshot.restore(self)
        return microseconds

    def _written(self, plan: Plan, dispatch: Dispatch) -> Iterator[tuple[str, Array]]:
        for result in dispatch["results"]:
            count = math.prod(max(evaluate(n, plan.sizes or []), 0) for n in result["shape"])
            layout = count, result["dtype"], result.get("storage", "word")
            [data] = self.read([[(plan.buffers[result["buffer"]], stored_bytes(*layout))]])
            yield result["dtype"], from_stored(data, *layout)


def _agrees(found: KernelTime, default: KernelTime) -> bool:
    """Candidates may differ in the order of a sum, and in nothing else."""
    if not found.written or len(found.written) != len(default.written):
        return False
    for (dtype, values), (_, wanted) in zip(found.written, default.written, strict=True):
        if values.dtype.kind in "fc":
            scale = float(np.abs(wanted[np.isfinite(wanted)]).max(initial=0))
            tolerance = scale * (_NARROW_TOLERANCE if is_narrow(dtype) else _TOLERANCE)
            if not np.allclose(values, wanted, 0, tolerance, equal_nan=True):
                return False
        elif not np.array_equal(values, wanted):
            return False
    return True


class Tuner:
    """`compile` is given the option `tuning`, and `load` what that returns.

    Iterate over `trials` for as long as there is time, and then `finish`.
    """

    def __init__(
        self,
        compile: Callable[[dict[str, Any]], Program],
        load: Callable[[Program], Module],
        arguments: Sequence[object],
    ) -> None:
        self._compile, self._load, self._arguments = compile, load, arguments
        self._default = compile({"version": VERSION})
        times = self._call(self._default, None)
        total = sum(time.microseconds for time in times.values())
        self.defaults = {
            key: time
            for key, time in times.items()
            if time.candidates > 1 and time.microseconds >= _HEAVY_SHARE * total
        }
        self.best = dict(self.defaults)
        self.rejected: Counter[str] = Counter()
        """By key, how many candidates failed to run, or gave another result."""
        self.count = max((time.candidates - 1 for time in self.defaults.values()), default=0)

    def trials(self) -> Iterator[int]:
        """Gives the number of each trial, from 1 to at most `count`, once it is done."""
        active = set(self.defaults)
        for trial in range(1, self.count + 1):
            active = {key for key in active if trial < self.defaults[key].candidates}
            program = self._trial_program(active, trial)
            if risky := self._risky(program, active):
                active -= risky
                program = self._trial_program(active, trial)
            if not active:
                return
            try:
                times = self._call(program, {key: self.best[key].longest_us for key in active})
            except RunError as error:
                if error.kind == "device-lost":
                    raise
                times = {}
            for key in active:
                if key not in times or not _agrees(times[key], self.defaults[key]):
                    self.rejected[key] += 1
                elif times[key].microseconds < self.best[key].microseconds:
                    self.best[key] = times[key]
            yield trial

    def finish(self) -> Outcome:
        """Keeps no winner unless the whole program, timed in turn with the default, is faster."""
        winners = {
            key: time.candidate
            for key, time in self.best.items()
            if _CLEAR_GAIN * time.microseconds < self.defaults[key].microseconds
        }
        tuned = self._compile({"version": VERSION, "kernels": winners})
        with self._load(self._default) as before, self._load(tuned) as after:
            rounds = [[self._call_us(each) for each in (before, after)] for _ in range(_ROUNDS)]
        before_us, after_us = np.median(rounds, axis=0).tolist()
        if winners and after_us < before_us:
            return Outcome(winners, before_us, after_us)
        return Outcome({}, before_us, before_us)

    def _trial_program(self, active: set[str], trial: int) -> Program:
        schedules = (kernel["schedule"] for kernel in self._default.kernels)
        labels = {each["key"]: each["candidate"] for each in schedules if "key" in each}
        labels |= {key: time.candidate for key, time in self.best.items()}
        pinned = {key: label for key, label in labels.items() if key not in active}
        return self._compile({"version": VERSION, "kernels": pinned, "trial": trial})

    def _risky(self, program: Program, active: set[str]) -> set[str]:
        schedules = (kernel["schedule"] for kernel in program.kernels)
        return {
            key
            for schedule in schedules
            if (key := schedule.get("key")) in active
            and schedule["candidate"].startswith(_UNTILED)
            and not self.defaults[key].candidate.startswith(_UNTILED)
            and self.best[key].longest_us > _LONG_DISPATCH_US
        }

    def _call(self, program: Program, bounds: Mapping[str, float] | None) -> dict[str, KernelTime]:
        with self._load(program) as module, reporting(module.device, "time the program"):
            clocks, plan = Clocks(module.device), module.upload(self._arguments)
            clocks.hold(_WARM_UP_US)
            trial = _Trial(module, clocks, bounds)
            trial.replay(plan, plan.commands)
            trial.read([])
            return trial.times

    def _call_us(self, module: Module) -> float:
        with reporting(module.device, "time the program"):
            clocks, plan = Clocks(module.device), module.upload(self._arguments)
            clocks.hold(_WARM_UP_US)
            return call_us(module, plan, clocks, 1)
