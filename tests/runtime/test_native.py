import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import wgpu

from compiler_bridge.runtime import ArgumentError, load, to_device, transfers
from compiler_bridge.timing import measure
from tests.browser_fixtures import ROOT
from tests.runtime import programs

f32, i32 = np.float32, np.int32


def test_python_numbers_take_the_signatures_type():
    assert load(programs.scaling())([1, 2.5], 2)[0].tolist() == [4, 7]
    assert load(programs.copying(1, "ui64", "ui64", 2))([2**64 - 1])[0].tolist() == [2**64 - 1]


@pytest.mark.parametrize("value", [[1.5], [300], ["1"], [[1], 2], None])
def test_python_values_that_do_not_fit_are_refused(value):
    with pytest.raises(ArgumentError, match=r"argument 1 \(x\): expected 1xi8"):
        load(programs.copying(1, "i8", "i8", 1))(value)


def test_any_memory_layout_is_taken_and_results_are_the_callers_own():
    module = load(programs.scaling())
    (first,) = module(np.arange(6, dtype=">f4")[::-2], 1)
    module(f32([0, 0, 0]), 1)
    first += 1
    assert first.tolist() == [9, 7, 5]


def test_threads_take_turns():
    module = load(programs.scaling())
    with ThreadPoolExecutor(4) as threads:
        results = threads.map(lambda n: module(np.ones(n, f32), n)[0].tolist(), range(20))
    assert list(results) == [[2 * n] * n for n in range(20)]


def test_nothing_leaks():
    def use():
        with load(programs.scaling()) as module:
            for count in range(10):
                module(np.ones(count, f32), 1)
        del module
        gc.collect()
        return wgpu.diagnostics.object_counts.get_dict()["total"]

    assert use() == use()


def test_measuring_counts_each_dispatch_and_spoils_no_loop():
    measurement = measure(load(programs.collatz()), [i32(6)], samples=1)
    assert [each.runs for each in measurement.dispatches] == [1, 9, 8, 6, 8, 2]
    assert measurement.clock == "gpu" and measurement.gpu_us > 0 and measurement.wall_us > 0
    for each in measurement.dispatches:
        assert each.gbps == pytest.approx(8 / (1e3 * each.gpu_us))


def test_measuring_without_timestamps_says_so():
    device = wgpu.gpu.request_adapter_sync().request_device_sync()
    measurement = measure(load(programs.scaling(), device=device), [f32([1]), 1], samples=1)
    assert measurement.clock == "wall" and measurement.dispatches[0].gpu_us > 0


def test_a_lost_device_is_reported_and_replaced():
    # In a process of its own, since every other test shares the device.
    script = """if True:
        from compiler_bridge.runtime import RunError, load
        from tests.runtime import programs
        from wgpu.backends.wgpu_native import lib
        module = load(programs.scaling())
        lib.wgpuDeviceDestroy(module.device._internal)
        try:
            module([1.0], 2)
        except RunError as error:
            print(error.kind, load(programs.scaling())([1.0], 2)[0])"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout == "device-lost [3.]\n", done.stderr


def test_large_transfers_cross_the_chunks_that_they_are_staged_in(monkeypatch):
    monkeypatch.setattr(transfers, "CHUNK", 2**20)
    array = np.random.default_rng(0).integers(0, 255, 3 * 2**20 + 5, np.uint8)
    np.testing.assert_array_equal(to_device(array).numpy(), array, strict=True)


def test_much_work_is_cut_into_several_submits(monkeypatch):
    heavy = {**programs.dispatch(0, [0]), "flops": 2**34}
    module = load(replace(programs.counting(), commands=[programs.repeat(programs.N, heavy)]))
    submits, submit = [], module.device.queue.submit
    monkeypatch.setattr(module.device.queue, "submit", lambda work: submits.append(submit(work)))
    assert (module(i32(0), i32(20))[0], len(submits)) == (20, 20)
