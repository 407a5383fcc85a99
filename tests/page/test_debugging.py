"""The debugging views point at the true cause."""

import re

import pytest
from playwright.sync_api import expect

from server.catalogue import read_samples
from tests.page.player import TWO_KERNELS, Player, square
from tests.test_source_lines import CALLER, SUM

# Each turn takes 1 from every element, and the root of what is left: a NaN on the fourth.
COUNTDOWN = """func.func @main(%start: tensor<300xf32>, %turns: index) -> tensor<300xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1.0> : tensor<300xf32>
  %end:2 = scf.for %i = %c0 to %turns step %c1 iter_args(%x = %start, %r = %start)
      -> (tensor<300xf32>, tensor<300xf32>) {
    %less = arith.subf %x, %ones : tensor<300xf32>
    %root = math.sqrt %less : tensor<300xf32>
    scf.yield %less, %root : tensor<300xf32>, tensor<300xf32>
  }
  return %end#1 : tensor<300xf32>
}"""
NAN_CONSTANT = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %bad = arith.constant dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %y = arith.addf %x, %bad : tensor<2xf32>
  return %y : tensor<2xf32>
}"""
DIFFERENCE = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = math.absf %x : tensor<2xf32>
  %1 = math.exp %x : tensor<2xf32>
  %2 = arith.subf %0, %1 : tensor<2xf32>
  %3 = math.tanh %2 : tensor<2xf32>
  return %3 : tensor<2xf32>
}"""
PATTERN = """from xdsl.pattern_rewriter import RewritePattern
from compiler_bridge.ir.ops import Op
from compiler_bridge.ir.types import scalar
class Mine(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        {}
"""
SWAP = PATTERN.format(
    "if op.name == 'arith.subf': op.operands = op.inputs[::-1]\n"
    "        if op.name == 'math.tanh':"
    " rewriter.replace(op, Op('math.sin', op.inputs, [op.result.type]))"
)
MISTYPE = PATTERN.format(
    "if op.name == 'math.exp': rewriter.replace(op, Op('math.exp', op.inputs, [scalar('i32')]))"
)


def search(player, button="Find first NaN"):
    player.show("Dispatches")
    player.press(button)
    return player.page.locator("#verdict")


def test_the_search_can_pass_a_deliberate_infinity(player):
    player.visit("?sample=jax_attention")
    player.write(read_samples()["jax_attention"]["source"].replace(" GE,", " GT,"))
    player.show("Dispatches")
    player.page.get_by_label("Optimisation").select_option("0")
    verdict = search(player, "Find first NaN or infinity")
    expect(verdict).to_contain_text("first infinity")
    player.press("Continue")
    expect(verdict).to_contain_text("The next")
    expect(search(player)).to_contain_text(re.compile("first NaN.*stablehlo.subtract"))


def test_in_a_loop_the_dispatch_before_the_nan_shows_the_turn_that_caused_it(player):
    player.start_with(COUNTDOWN, "300xf32=3\nindex=6")
    player.show("Dispatches")
    player.page.get_by_label("Optimisation").select_option("0")
    expect(search(player, "Find first NaN or infinity")).to_contain_text("math.sqrt")
    nodes = player.view.locator(".node.dispatch")
    found = nodes.evaluate_all("all => all.findIndex((node) => node.ariaCurrent === 'true')")
    nodes.nth(found - 1).click()
    expect(player.page.locator("#written")).to_contain_text("min -1 max -1")


def test_an_argument_or_a_constant_takes_the_blame_for_its_own_nan(player):
    player.start_with(NAN_CONSTANT, "2xf32=nan 1")
    verdict = search(player, "Find first NaN or infinity")
    expect(verdict).to_contain_text("first NaN is in argument 1 (x)")
    player.arguments.fill("2xf32=1")
    expect(search(player)).to_contain_text(re.compile("in the constant %bad.*Line 2"))


@pytest.mark.usefixtures("pyodide_pack")
def test_a_patterns_diff_lines_and_mistakes(player):
    player.start_with(DIFFERENCE)
    player.show("Your pass")
    player.write_pattern(SWAP)
    player.press("Apply")
    expect(player.view.locator(".cm-changedLine")).to_contain_text(["subf %1, %0", "math.sin"])
    expect(player.view.locator(".cm-changedLine")).to_have_count(2)
    player.press("See the new WGSL")
    expect(player.page.get_by_label("Kernels")).to_contain_text("lines 2\N{EN DASH}5")

    player.show("Your pass")
    player.write_pattern(MISTYPE)
    player.press("Apply")
    expect(player.view.get_by_role("alert").first).to_contain_text("i32")


@pytest.mark.usefixtures("pyodide_pack")
def test_stop_and_cancel_end_a_pattern_that_never_would(player):
    player.start_with(square("2xf32"), "2xf32=3")
    player.show("Your pass")
    player.write_pattern("while True: pass")
    for button in ("Stop", "Cancel"):
        player.press("Apply")
        player.press(button)
        expect(player.page.locator("#activity")).to_be_empty()
        for tab in ("Passes", "Your pass"):
            player.show(tab)
            expect(player.view).to_contain_text("has not been compiled")
            expect(player.view).not_to_contain_text("…")
    player.press("Remove")
    player.run("2xf32=9 9")


def test_a_cancel_that_outruns_the_pages_own_timer_still_holds(player):
    """A busy browser handles input before timers. The compile that an edit schedules came later
    than the Cancel, and began again what was just cancelled."""
    player.visit()
    player.page.route("**/api/compile", lambda _: None)
    player.page.clock.install()
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 60)
    player.write(square("2xf32"))
    player.press("Run")
    player.press("Cancel")
    player.page.clock.resume()
    player.page.clock.run_for(1000)
    assert player.page.locator("#activity").inner_text() == ""


def test_a_call_lights_its_kernels(player):
    player.start_with(CALLER)
    player.show("WGSL")
    expect(player.page.get_by_label("Kernels")).to_contain_text("6")
    player.line(2).hover()
    expect(player.view.locator("[data-lit]")).to_have_count(1)


def test_benchmark_shows_the_spread(player):
    player.start_with(TWO_KERNELS)
    player.show("Dispatches")
    player.press("Benchmark")
    expect(player.view.locator("tbody tr")).to_contain_text([re.compile(r"±\d+%")] * 2)


def test_the_graph_and_the_kernel_list_scroll_to_what_was_found(player):
    names = ["absf", "exp", "sin", "cos", "tanh", "atan", "erf", "floor", "ceil", "round"] * 2
    steps = [
        f"  %{k + 1} = math.{name} %{k} : tensor<2xf32>\n"
        f"  %{k + 2} = arith.{'addf' if k < 20 else 'maximumf'} %{k + 1}, %0 : tensor<2xf32>\n"
        for k, name in zip(range(0, 40, 2), names, strict=True)
    ]
    player.page.set_viewport_size({"width": 1280, "height": 560})
    player.start_with(
        f"func.func @main(%0: tensor<2xf32>) -> tensor<2xf32> {{\n{''.join(steps)}"
        "  %n = arith.negf %40 : tensor<2xf32>\n  %r = math.log %n : tensor<2xf32>\n"
        "  return %r : tensor<2xf32>\n}",
        "2xf32=1",
    )
    player.show("Dispatches")
    player.page.get_by_label("Optimisation").select_option("0")
    expect(search(player, "Find first NaN or infinity")).to_contain_text("math.log")
    expect(player.view.locator("[aria-current=true]")).to_be_in_viewport()
    player.press("See its WGSL")
    expect(player.page.get_by_label("Kernels").locator("[aria-current=true]")).to_be_in_viewport()


def test_on_a_phone_results_come_into_view_and_a_tap_reads_its_element(browser, server_url):
    phone = {"viewport": {"width": 400, "height": 600}, "has_touch": True}
    with Player(browser, server_url, **phone) as player:
        player.start_with(square("2x2xf32"), "2x2xf32=1 2 3 4")
        player.run("[9 16]")
        picture = player.view.get_by_role("img")
        expect(picture).to_be_in_viewport(ratio=0.5)
        box = picture.bounding_box()
        picture.tap(position={"x": box["width"] - 5, "y": box["height"] - 5})
        expect(player.view.locator(".readout")).to_have_text("[1, 1] = 16")


def test_sizes_that_differ_are_both_named(player):
    player.start_with(SUM, "2xf32=1\n3xf32=1")
    player.press("Run")
    expect(player.failure).to_contain_text(re.compile(r"\(a\) is 2 and .*\(b\) is 3"))
