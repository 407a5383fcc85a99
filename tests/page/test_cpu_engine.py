"""The page with no adapter, the choice of engine, and Check against the CPU."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from server.catalogue import read_samples
from tests.browser_fixtures import wait_until
from tests.page.player import TWO_KERNELS, Player, square
from tests.page.test_playing import CLIMB, SCALE
from tests.test_samples import assert_as_expected

SAMPLES = {name: sample for name, sample in read_samples().items() if "weights" not in sample}


@pytest.fixture(scope="module")
def without_gpu(launch_browser, server_url):
    with launch_browser(webgpu=False) as browser, Player(browser, server_url) as player:
        player.visit("")
        yield player


def test_the_page_says_that_it_runs_on_the_cpu(without_gpu):
    player = without_gpu
    player.visit("?sample=simple_abs&engine=gpu")
    expect(player.notices).to_contain_text(re.compile("run on your CPU.*enable-unsafe-webgpu"))
    expect(player.outputs).to_have_text("f32=1.23")
    expect(player.view).to_contain_text("Ran on the CPU")
    player.show("Dispatches")
    player.press("Benchmark")
    expect(player.failure).to_contain_text("WebGPU is not available")
    player.show("WGSL")
    expect(player.page.get_by_label("Kernel code")).to_contain_text("@compute")
    player.show("Results")


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_with_no_adapter(without_gpu, name):
    player = without_gpu
    player.menu.select_option(name)
    player.press("Run")
    player.await_rest()
    assert player.failure.all_inner_texts() == []
    for index, entry in enumerate(SAMPLES[name]["expected"]):
        assert_as_expected(player.result(index), entry)


def test_sliders_animation_the_pad_and_stop(without_gpu):
    player = without_gpu
    player.start_with(SCALE, "2xf32=1 2\nf32=3")
    player.page.get_by_role("slider", name="gain").fill("-2.5")
    expect(player.outputs).to_have_text("2xf32=-2.5 -5")

    player.visit("?sample=heat")
    player.run("64x64xf32=")
    once = player.result()
    player.press("Animate")
    expect(player.page.locator("#times")).to_contain_text(re.compile(r"step (?![12]$)"))
    player.press("Stop")
    assert player.result().sum() > once.sum()

    player.visit("?sample=digit_classifier")
    player.press("Clear")
    for key in ["Space", *["ArrowDown"] * 7, "Space"]:
        player.page.get_by_label("Drawing pad").press(key)
    player.await_rest()
    assert player.result().argmax() == 1

    player.start_with(CLIMB, "300xf32=0\n300xf32=0")
    player.press("Run")
    wait_until(lambda: player.page.wait_for_timeout(20) or player.page.workers)
    player.press("Stop")
    wait_until(lambda: player.page.wait_for_timeout(20) or not player.page.workers)
    player.arguments.fill("300xf32=0\n300xf32=4")
    player.run("300xf32=12 12")


def test_the_cpu_is_a_choice_and_computes_f64_in_full(player):
    player.start_with(square("1xf64"), "1xf64=1.00000001")
    player.run("1xf64=1")
    player.await_rest()
    assert player.result()[0] == 1
    player.page.get_by_label("Run on").select_option("cpu")
    expect(player.view).to_contain_text("Ran on the CPU")
    assert player.result()[0] == np.float64(1.00000001) ** 2
    player.page.reload()
    expect(player.page.get_by_label("Run on")).to_have_value("cpu")


def test_check_finds_that_a_model_agrees(player):
    player.visit("?sample=torch_transformer")
    player.press("Check against the CPU")
    expect(player.page.locator("#check")).to_contain_text(
        re.compile("GPU agrees with the CPU.*Result 0: largest error")
    )


def test_check_names_the_op_of_a_kernel_with_a_planted_fault(player):
    def plant(route):
        reply = route.fetch().json()
        for kernel in reply.get("program", {}).get("kernels", []):
            if kernel["lines"] == [2]:
                head, main = kernel["wgsl"].split("fn main")
                assert " + " in main
                kernel["wgsl"] = head + "fn main" + " - ".join(main.rsplit(" + ", 1))
        route.fulfill(json=reply)

    player.visit()
    player.await_rest()
    player.page.route("**/api/compile", plant)
    player.write(TWO_KERNELS)
    player.arguments.fill("4xf32=1 2 3 4\n3xf32=1")
    player.press("Check against the CPU")
    report = player.page.locator("#check")
    expect(report).to_contain_text(
        re.compile("differ.*Result 1: largest error 0.*arith.addf.*Line 2")
    )
    expect(report.get_by_role("heading")).to_have_text(["GPU", "CPU", "Input %a"])
    expect(report.get_by_role("img")).to_have_count(3)
    player.arguments.fill("4xf32=1\n3xf32=1")
    expect(report).to_have_count(0)


def test_the_cpu_runs_a_function_that_the_gpu_is_refused(without_gpu):
    player = without_gpu
    source = """func.func @main(%z: tensor<complex<f64>>) -> tensor<2xcomplex<f32>> {
      %bits = stablehlo.bitcast_convert %z : (tensor<complex<f64>>) -> tensor<2xcomplex<f32>>
      return %bits : tensor<2xcomplex<f32>>
    }"""
    player.start_with(source, "complex<f64>=0.1 0.7")
    player.run("2xcomplex<f32>=")
    assert player.result().tobytes() == np.complex128(0.1 + 0.7j).tobytes()
    player.write(source.replace("bitcast_convert", "unheard_of"))
    player.press("Run")
    expect(player.failure).to_contain_text("does not compile")


def test_printing(without_gpu):
    player = without_gpu
    source = """func.func @main(%n: index) -> index {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.for %i = %c0 to %n step %c1 { vector.print %i : index }
      return %n : index
    }"""
    player.start_with(source, "index=3")
    player.run("index=3")
    assert player.outputs.inner_text() == "0\n1\n2\nindex=3"
