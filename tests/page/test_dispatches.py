"""The Dispatches tab: the graph, the benchmark, and the search for a NaN."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.player import TWO_KERNELS

WITHOUT_TIMESTAMPS = """{
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = function (wanted) {
    const requiredFeatures = wanted.requiredFeatures.filter((name) => name !== "timestamp-query");
    return request.call(this, { ...wanted, requiredFeatures });
  };
}"""

CHAIN = """func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %twice = arith.addf %x, %x : tensor<3xf32>
  %square = arith.mulf %twice, %twice : tensor<3xf32>
  %sum = arith.addf %square, %x : tensor<3xf32>
  return %sum : tensor<3xf32>
}"""


def test_the_graph_joins_dispatches_by_buffers_and_each_shows_what_it_wrote(player):
    player.start_with(CHAIN, "3xf32=1 2 3")
    player.show("Dispatches")
    player.page.get_by_label("Optimisation").select_option("0")
    dispatches = player.view.locator(".node.dispatch")
    expect(dispatches).to_have_count(3)
    expect(player.view.locator(".node.buffer")).to_have_count(2)
    expect(player.view.locator(".node.boundary")).to_contain_text(["3xf32", "result 0"])
    assert player.view.locator(".graph path").get_attribute("d").count("M") == 7

    for index, (figures, op) in enumerate(
        [("min 2 max 6", "%twice ="), ("min 4 max 36", "%square =")]
    ):
        dispatches.nth(index).click()
        expect(player.page.locator("#written")).to_contain_text(figures)
        expect(player.editor.locator(".cm-lit")).to_contain_text(op)
    player.press("See its WGSL")
    expect(player.page.get_by_label("Kernels").locator("[aria-current=true]")).to_contain_text(
        "line 3"
    )


@pytest.mark.parametrize("clock", ["GPU time", "Wall time"])
def test_benchmark_gives_each_dispatchs_time_and_rates(player, clock):
    if clock == "Wall time":
        player.context.add_init_script(WITHOUT_TIMESTAMPS)
    player.start_with(TWO_KERNELS)
    player.show("Dispatches")
    player.press("Benchmark")
    expect(player.page.locator("#total")).to_contain_text(f"{clock} of a call")
    expect(player.view.locator("th")).to_contain_text([clock, "GFLOP/s", "GB/s"])
    rows = player.view.locator("tbody tr").all_inner_texts()
    assert len(rows) == 2
    for row in rows:
        time, gflops, gbs = re.search(r"([\d.]+) [mµ]s\t(\S+)\t(\S+)", row).groups()
        assert float(time) > 0
        # One operation for each element, which is read and written as four bytes.
        assert float(gbs) == pytest.approx(8 * float(gflops), rel=0.02)


def test_one_button_finds_the_first_nan_and_its_line(player):
    player.start_with(TWO_KERNELS, "4xf32=1\n3xf32=1 0 2")
    player.show("Dispatches")
    player.await_rest()
    verdict, buffers = player.page.locator("#verdict"), player.gpu("buffers.size")
    player.press("Find first NaN or infinity")
    expect(verdict).to_contain_text(re.compile("first NaN .*Line 3.*arith.divf"))
    expect(player.page.locator("#written")).to_contain_text("NaN 1")
    expect(player.editor.locator(".cm-lit")).to_contain_text("arith.divf")

    player.arguments.fill("4xf32=3e38\n3xf32=1")
    player.press("Find first NaN or infinity")
    expect(verdict).to_contain_text(re.compile("first infinity .*Line 2"))
    player.arguments.fill("4xf32=1\n3xf32=1")
    player.press("Find first NaN or infinity")
    expect(verdict).to_contain_text("No dispatch writes a NaN")
    assert player.gpu("buffers.size") == buffers


def test_an_infinity_in_a_fused_kernel_is_traced_to_its_op(player):
    player.start_with(CHAIN, "3xf32=1 3e38 1")
    player.show("Dispatches")
    player.press("Find first NaN or infinity")
    player.press("Search op by op, with optimisation 0")
    expect(player.page.locator("#verdict")).to_contain_text(re.compile("infinity .*Line 2"))
