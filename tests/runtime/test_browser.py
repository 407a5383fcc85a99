"""What only the browser's runtime does. The scripts use the names that harness.ts gives."""

from dataclasses import replace

import numpy as np
import pytest

from tests.runtime import programs
from tests.runtime.programs import argument, dispatch, kernel, tensor

WEIGHTED = programs.weighted(np.float32([1, 2]).tobytes())


@pytest.fixture
def script(page):
    """Runs statements with `program` and its `module` in scope. They must leak no buffer."""

    def run(program, statements):
        result, leaked = page.evaluate(
            f"""async (program) => {{
              const before = liveBuffers.size;
              const module = await load(program);
              const result = await (async () => {{ {statements} }})();
              module.destroy();
              return [result, liveBuffers.size - before];
            }}""",
            program.to_json(),
        )
        assert leaked == 0
        return result

    return run


def test_a_call_is_one_pass_one_submit_and_one_read_back(script):
    statements = """
      await module.run(given("2xf32"));
      const before = { ...calls };
      await module.run(given("2xf32"));
      return ["beginComputePass", "submit", "mapAsync", "createBindGroup"].map(
        (name) => calls[name] - before[name]);"""
    assert script(WEIGHTED, statements) == [1, 1, 1, 0]


def test_overlapping_runs_take_turns(script):
    statements = """
      const runs = [3, 1, "x", 2].map((n) => module.run(n > 0 ? given(`${n}xf32=1`, "f32=1") : []));
      return Promise.all(runs.map((run) => run.then((out) => shown(out)[0], (e) => e.kind)));
    """
    wanted = ["3xf32=4 4 4", "1xf32=2", "argument", "2xf32=3 3"]
    assert script(programs.scaling(), statements) == wanted


@pytest.mark.parametrize("data", ["new Float32Array(3)", "new Int32Array(2)", "[1, 2]", "null"])
def test_data_must_be_the_right_typed_array(script, data):
    run = f'module.run([{{ shape: [2], dtype: "f32", data: {data} }}])'
    assert "Float32Array of length 2" in script(WEIGHTED, f"return {run}.catch((e) => e.message)")


def test_data_may_be_a_view_into_a_larger_array(script):
    statements = """
      const data = new Float32Array([9, 10, 20, 9]).subarray(1, 3);
      return shown(await module.run([{ shape: [2], dtype: "f32", data }]));"""
    assert script(WEIGHTED, statements) == ["2xf32=12 24", "2xf32=24 48"]


@pytest.mark.parametrize(
    ("program", "endless", "short", "wanted"),
    [
        (programs.collatz(), '"i32=0"', '"i32=6"', "i32=8"),
        (programs.counting(), '"i32=0", "i32=2000000000"', '"i32=0", "i32=1"', "i32=100"),
    ],
)
def test_a_signal_stops_any_loop(script, program, endless, short, wanted):
    statements = f"""
      const stopped = module.run(given({endless}), {{ signal: AbortSignal.timeout(50) }});
      return [await stopped.catch((e) => e.name), ...shown(await module.run(given({short})))];
    """
    assert script(program, statements) == ["TimeoutError", wanted]


def test_a_lost_device_is_reported_and_replaced(script):
    statements = """
      module.device.destroy();
      const kind = await module.run(given("2xf32")).catch((error) => error.kind);
      const stale = await load(program, { device: module.device }).catch((error) => error.kind);
      const again = await load(program);
      const results = shown(await again.run(given("2xf32")));
      again.destroy();
      return [kind, stale, results[0]];"""
    assert script(WEIGHTED, statements) == ["device-lost", "device-lost", "2xf32=2 4"]


def test_a_failed_load_leaks_nothing(script):
    statements = """
      const broken = [{ version: 3 }, { constants: [{ ...program.constants[0], data: null }] }];
      return Promise.all(broken.map((part) => load({ ...program, ...part }).catch(String)));
    """
    version, weights = script(WEIGHTED, statements)
    assert "Program version 3" in version and "missing" in weights


def test_feedback_stays_on_the_device_and_follows_new_scalars(script):
    statements = """
      const feedback = new Feedback(module, [{ result: 0, argument: 0 }]);
      const before = calls.mapAsync;
      const results = shown(await feedback.advance(given("2xf32=0 1", "f32=2"), 3));
      const reads = calls.mapAsync - before;
      results.push(...shown(await feedback.advance(given("2xf32=0 1", "f32=-1"))));
      feedback.reset();
      results.push(...shown(await feedback.advance(given("1xf32=5", "f32=1"))));
      feedback.reset();
      return [reads, ...results];"""
    wanted = [1, "2xf32=14 22", "2xf32=-12 -20", "1xf32=6"]
    assert script(programs.scaling(), statements) == wanted


def test_feedback_may_swap_arguments_and_carry_a_scalar(script):
    swapping = programs.program(
        [4, 4, 4],
        inputs=[argument(0, []), argument(1, []), argument(None, [])],
        outputs=[tensor(1, []), tensor(0, []), tensor(2, [])],
        kernels=[kernel("y[0] = push[0].x + 1;", push_constants=5, y="read_write")],
        commands=[dispatch(0, [2], 1, [{"input": 2, "word": 0}] * 5)],
    )
    statements = """
      const feedback = new Feedback(module, [0, 1, 2].map((k) => ({ result: k, argument: k })));
      const results = await feedback.advance(given("i32=1", "i32=2", "i32=0"), 3);
      feedback.reset();
      return shown(results);"""
    assert script(swapping, statements) == ["i32=2", "i32=1", "i32=3"]


@pytest.mark.parametrize(
    ("device", "clock"),
    [
        ("undefined", "gpu"),
        ("await (await navigator.gpu.requestAdapter()).requestDevice()", "wall"),
    ],
)
def test_a_profile_counts_each_dispatch_and_spoils_no_loop(script, device, clock):
    statements = f"""
      const {{ clock, times }} = await profile(program, given("i32=6"), {{ device: {device} }});
      return [clock, [...times.values()]];"""
    found, times = script(programs.collatz(), statements)
    assert found == clock
    assert [each["runs"] for each in times] == [1, 9, 8, 6, 8, 2]
    assert all(each["microseconds"] > 0 and each["bytes"] == 8 for each in times)


def test_a_search_sees_what_each_dispatch_wrote_the_setups_too(script):
    statements = """
      const seen = [];
      const { results } = await search(program, given("2xf32=10"), {}, async ({ written }) => {
        seen.push(shown(await written()));
      });
      return [...seen, shown(results)];"""
    wanted = [["2xf32=2 4"], ["2xf32=12 14"], ["2xf32=24 28"], ["2xf32=12 14", "2xf32=24 28"]]
    assert script(WEIGHTED, statements) == wanted


def test_much_work_is_cut_into_several_submits(script):
    heavy = {**dispatch(0, [0]), "flops": 2**35}
    program = replace(programs.counting(), commands=[programs.repeat(programs.N, heavy)])
    statements = """
      const before = calls.submit;
      return [...shown(await module.run(given("i32=0", "i32=20"))), calls.submit - before >= 20];"""
    assert script(program, statements) == ["i32=20", True]


def test_a_callers_buffer_is_an_argument_and_a_results_buffer_can_be_used(script):
    statements = """
      const { device } = module;
      const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
      const buffer = device.createBuffer({ size: 8, usage });
      device.queue.writeBuffer(buffer, 0, new Float32Array([10, 20]));
      const type = { shape: [2], dtype: "f32" };
      const own = fromBuffer(buffer, type);
      const results = await module.call([own]);
      own.destroy();
      const read = [fromBuffer(results[1].buffer, type), fromBuffer(buffer, type)];
      const found = shown(await Promise.all(read.map((tensor) => tensor.read())));
      for (const each of [...results, buffer]) each.destroy();
      return found;"""
    assert script(WEIGHTED, statements) == ["2xf32=24 48", "2xf32=10 20"]


@pytest.mark.parametrize(
    ("change", "wanted"),
    [
        ("delete window.Float16Array", "unavailable: this browser is too old: use Chrome"),
        # As on a machine whose only adapter is in compatibility mode.
        (
            """const ask = navigator.gpu.requestAdapter.bind(navigator.gpu);
            navigator.gpu.requestAdapter = async (options) =>
              options.featureLevel === "compatibility" ? ask(options) : null""",
            "2xf32=2 4",
        ),
    ],
)
def test_an_old_browser_is_told_so_and_a_modest_adapter_is_taken(browser, host, change, wanted):
    with browser.new_page() as page:
        page.goto(host.url)
        script = f"""async (program) => {{
          {change};
          return load(program).then((module) => module.run(given("2xf32")))
            .then((results) => shown(results)[0], (error) => `${{error.kind}}: ${{error.message}}`);
        }}"""
        assert page.evaluate(script, WEIGHTED.to_json()).startswith(wanted)
