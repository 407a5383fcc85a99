"""The Passes and WGSL tabs, and the compiler's switches."""

import re

from playwright.sync_api import expect

from compiler_bridge.pipeline import PASS_NAMES
from tests.page.player import TWO_KERNELS

IS_NAN = """func.func @main(%x: tensor<2xf32>) -> tensor<2xi1> {
  %twice = arith.addf %x, %x : tensor<2xf32>
  %nan = math.isnan %twice : tensor<2xf32>
  return %nan : tensor<2xi1>
}"""


def test_passes_are_diffs_that_can_be_searched(player):
    player.start_with(IS_NAN)
    player.show("Passes")
    passes = player.page.get_by_label("Pipeline").get_by_role("button")
    passes.filter(has_text="expand-non-finite").click()
    ir = player.page.get_by_label("IR", exact=True)
    expect(ir.locator(".cm-deletedChunk").filter(has_text="math.isnan")).to_have_count(1)
    expect(ir.locator(".cm-changedLine")).not_to_have_count(0)
    player.page.get_by_label("Diff").uncheck()
    expect(ir).not_to_contain_text("math.isnan")

    expect(passes.filter(has_text="expand-extended-arithmetic")).to_have_count(0)
    player.page.get_by_label("unchanged").check()
    expect(passes.locator(".name")).to_have_text(["read", *PASS_NAMES])

    search = player.page.get_by_label("Search the IR")
    search.fill("math.isnan")
    expect(player.view).to_contain_text("None in this pass")
    search.press("Enter")
    expect(passes.first).to_have_attribute("aria-current", "true")
    expect(passes.first).to_contain_text("1 match")
    expect(ir.locator(".cm-searchMatch-selected")).to_have_text("math.isnan")


def test_source_lines_and_kernels_light_each_other(player):
    player.start_with(TWO_KERNELS)
    player.show("WGSL")
    kernels = player.page.get_by_label("Kernels").get_by_role("button")
    expect(kernels).to_have_count(2)
    facts = re.compile("Schedule.*threads.*Bindings.*read.*read_write")
    expect(player.view.locator(".facts")).to_contain_text(facts)

    lit = player.view.locator("[data-lit]")
    for line in (2, 3):
        player.line(line).hover()
        expect(lit).to_contain_text(f"line {line}")
    for line, op in ((3, "divf"), (2, "addf")):
        kernels.filter(has_text=f"line {line}").hover()
        expect(player.editor.locator(".cm-lit")).to_contain_text(op)
    player.line(3).click()
    expect(player.page.get_by_label("Kernel code")).to_contain_text(" / ")


def test_each_switch_shows_its_effect_at_once(player):
    player.start_with(IS_NAN, "2xf32=nan 1")
    player.run("2xi1=1 0")
    player.show("WGSL")
    counts = player.page.locator("#counts")
    expect(counts).to_contain_text("1 dispatch")
    player.page.get_by_label("Optimisation").select_option("0")
    expect(counts).to_contain_text("2 dispatches")
    player.await_rest()
    player.page.get_by_label("assume_finite").check()
    expect(player.outputs).to_have_text("2xi1=0 0")

    code = player.page.get_by_label("Kernel code")
    player.menu.select_option("quantize_to_f16")
    expect(player.function).not_to_have_value("main")
    player.page.get_by_label("f16", exact=True).check()
    expect(code).to_contain_text("enable f16;")
    with player.page.expect_request("**/api/compile") as request:
        player.page.get_by_label("subgroups").uncheck()
    assert request.value.post_data_json["target"]["features"] == ["shader-f16"]
