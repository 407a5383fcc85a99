"""Each part of the page that loads when it is used: in Firefox, and on the static site offline."""

import pytest

from benchmarks.hosts.static_host import StaticHost
from tests.page.hands import ChromiumHands, FirefoxHands
from tests.server.visitor import Visitor


@pytest.fixture(scope="module", params=["firefox", "offline"])
def hands(request):
    if request.param == "firefox":
        driver = request.getfixturevalue("firefox").driver
        driver.set_window_size(1280, 900)
        driver.get(f"{request.getfixturevalue('server_url')}/?sample=simple_abs")
        hands = FirefoxHands(driver)
        hands.see("#outputs", "f32=1.23")
        yield hands
        return
    with Visitor(request.getfixturevalue("browser")) as visitor:
        with StaticHost(request.getfixturevalue("built_site")) as host:
            visitor.open(f"{host.url}/")
            visitor.await_offline_copy()
        visitor.context.set_offline(True)
        visitor.open(f"{host.url}/")
        yield ChromiumHands(visitor.page)


def test_search_and_a_first_run(hands):
    hands.click(".menu-search input")
    hands.type("fully conn")
    hands.key("Enter")
    hands.see("#outputs", "2x3xf32=")


def test_the_cpu_engine(hands):
    hands.open("multiple_results", "math.absf")
    hands.select("#engine", "cpu")
    hands.see(".standing", "Ran on the CPU")
    hands.see("#outputs", "2xf32=1.23 1.45")
    hands.select("#engine", "gpu")
    hands.see(".standing", "Ran on the GPU")


def test_an_edited_kernel_its_errors_its_lesson_and_check(hands):
    hands.open("course_wgsl", "%threes")
    hands.show("WGSL")
    hands.overtype("Kernel code", "0f", "zz")
    hands.see("#kernel-problems", "Line ")
    hands.press("Revert")
    hands.click("[aria-label='Kernel code'] .cm-line", "3.0f")
    hands.key("End")
    for _ in "3.0f;":
        hands.key("Backspace")
    hands.type("5.0f;")
    hands.press("Compare with the compiler's")
    hands.see("#contest", "differ from")
    hands.show("Results")
    hands.press("Check against the CPU")
    hands.see("#check", "diverges is arith.mulf")
    hands.see("#marking", "Done")


def test_a_value_in_a_loop(hands):
    hands.open("course_loops", "%better")
    hands.show("Value")
    hands.click(".cm-line", "%other")
    hands.see("#value", "4xf32=1 1 1 1")
    hands.click("input.count")
    hands.key("Up" if isinstance(hands, FirefoxHands) else "ArrowUp")
    hands.see("#value", "4xf32=1 1.333333")


def test_a_stage_as_a_draft(hands):
    hands.open("course_tensors", "maximumf")
    hands.show("Passes")
    hands.click(".items button", "lower-to-core")
    hands.press("Edit this stage")
    hands.see("[aria-label=Source]", "core.module")
    hands.overtype("Source", "maximumf", "minimumf")
    hands.press("Run")
    hands.see("#outputs", "8xf32=-4 -2 0 0 0")


def test_compare(hands):
    hands.open("course_tensors", "maximumf")
    hands.show("Compare")
    hands.press("Pin this compile")
    hands.select(".switches select", "0")
    hands.see("#view", "Changed since: the switches")
    hands.press("Time both")
    hands.see("#view", "largest error 0")


def test_hover_and_completion(hands):
    hands.open("course_scalars", "%square")
    hands.click(".cm-line", "%one")
    hands.see(".cm-mention", "%one")
    hands.hover(".cm-line", "arith.mulf")
    hands.see(".cm-meaning", "Multiplies")
    hands.click(".cm-line", "arith.mulf")
    hands.key("End")
    hands.key("Enter")
    hands.type("%t = math.tanh")
    hands.see(".cm-completionInfo", "hyperbolic tangent")
    hands.click("[aria-selected] .cm-completionLabel")
    hands.see(".cm-line", "%t = math.tanh %a : f32")
