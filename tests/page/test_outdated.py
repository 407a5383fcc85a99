"""What is shown belongs to what is on the screen, or says that it does not."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.page.models import scaling
from tests.page.player import TWO_KERNELS, saved, square

# Holds the next call of a WebGPU method that gives a promise, until `release()`.
HOLD = """([type, name]) => {
  const { prototype } = globalThis[type];
  const original = prototype[name];
  prototype[name] = function (...given) {
    prototype[name] = original;
    const result = original.apply(this, given);
    return new Promise((resolve) => (window.release = () => resolve(result)));
  };
}"""


def hold_a_run(player, type_, method):
    player.page.evaluate(HOLD, [type_, method])
    player.press("Run")
    player.page.wait_for_function("() => window.release")


def test_pasted_weights_go_with_their_text_through_undo_and_redo(player):
    player.visit()
    player.paste(scaling(2))
    expect(player.editor).to_contain_text("extract_slice")
    player.arguments.fill("2xf32=1 2")
    player.run("2xf32=2 4")
    player.paste(scaling(5))
    expect(player.outdated).to_be_visible()
    player.run("2xf32=5 10")
    player.editor.press("ControlOrMeta+z")
    player.run("2xf32=2 4")
    player.editor.press("ControlOrMeta+y")
    player.run("2xf32=5 10")


@pytest.mark.usefixtures("pyodide_pack")
def test_a_pattern_that_goes_outdates_its_results(player):
    def fail():
        player.write_pattern("raise ValueError")

    def switch():
        player.page.get_by_label("Compiler").select_option("server")

    player.visit("?sample=write_a_pass")
    for drop_it in (lambda: player.press("Remove"), switch, fail):
        player.show("Your pass")
        player.press("Apply")
        expect(player.outputs).to_contain_text("65xf32=-0.8 ")
        expect(player.outdated).to_have_count(0)
        player.await_rest()
        drop_it()
        player.show("Results")
        expect(player.outdated).to_be_visible()


def test_a_switch_during_a_run(player):
    player.start_with(square("2xf32"), "2xf32=3")
    hold_a_run(player, "GPUBuffer", "mapAsync")
    player.show("WGSL")
    player.page.get_by_label("Optimisation").select_option("0")
    expect(player.page.locator("#activity")).not_to_contain_text("Compiling")
    player.page.evaluate("release()")
    player.show("Results")
    expect(player.outdated).to_be_visible()


def test_an_edit_while_shaders_are_built(player):
    player.start_with(square("2xf32"), "2xf32=3")
    hold_a_run(player, "GPUDevice", "createComputePipelineAsync")
    player.write(square("2xf32").replace("mulf", "addf"))
    player.page.evaluate("release()")
    expect(player.outputs).to_have_text("2xf32=9 9")
    expect(player.outdated).to_be_visible()


def test_a_file_of_the_same_name_and_a_second_npz(player):
    def case(x):
        return saved(np.savez, in0=np.float32([x]), out0=np.float32([x * x]))

    player.start_with(square("1xf32"))
    player.drop({"a.npz": case(2)})
    expect(player.arguments).to_have_value("@in0.npy")
    player.run("1xf32=4")
    player.drop({"b.npz": case(3)})
    expect(player.outdated).to_be_visible()
    expect(player.view).not_to_contain_text("Largest error")
    player.run("1xf32=9")
    expect(player.view).to_contain_text("Largest error against the .npz: 0")

    player.drop({"in0.npy": saved(np.save, np.float32([4]))})
    expect(player.outdated).to_be_visible()
    player.run("1xf32=16")
    expect(player.view).to_contain_text("Not compared")


def test_a_verdict_a_tensor_and_timings_end_with_their_arguments(player):
    player.start_with(TWO_KERNELS, "4xf32=1\n3xf32=1")
    player.show("Dispatches")
    player.press("Benchmark")
    expect(player.view).to_contain_text("time of a call")
    player.press("Find first NaN or infinity")
    expect(player.view).to_contain_text("No dispatch writes a NaN")
    player.view.locator("tbody button").first.click()
    expect(player.view).to_contain_text("min 2 max 2")
    player.arguments.fill("4xf32=1\n3xf32=0")
    for text in ("time of a call", "No dispatch writes a NaN", "min 2 max 2"):
        expect(player.view).not_to_contain_text(text)


def test_an_arguments_error_goes_with_its_repair(player):
    player.start_with(square("2xf32"), "2xf32=1 2 3")
    player.press("Run")
    expect(player.failure).to_contain_text("argument 1")
    player.arguments.press("End")
    player.arguments.press("Backspace")
    expect(player.failure).to_have_count(0)


@pytest.mark.usefixtures("pyodide_pack")
def test_a_draft_of_the_in_browser_compiler_is_not_posted_when_it_is_picked(player):
    player.visit("?sample=simple_abs&compiler=browser")
    player.write(square("2xf32", "secret"))
    draft = player.menu.input_value()
    player.menu.select_option("multiple_results")
    expect(player.editor).to_contain_text("math.absf")
    player.page.get_by_label("Compiler").select_option("server")
    player.menu.select_option(draft)
    expect(player.function).to_have_value("secret")
    assert not any("secret" in request["source"] for request in player.compiles)
