"""The page by keyboard, on a narrow screen, in both schemes, and within its size budget."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.browser_fixtures import ROOT
from tests.page.player import square

FAULTS = """async () => (await axe.run()).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map(({ failureSummary, html }) => [id, html, failureSummary]))
"""
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


def tour(player):
    """Brings up each view in turn."""
    player.visit("?sample=find_the_nan")
    player.run("nan")
    player.share()
    expect(player.view.get_by_role("img")).to_be_visible()
    yield "results"
    for tab, content in [("Passes", "IR"), ("WGSL", "Kernel code"), ("Your pass", "Pattern")]:
        player.show(tab)
        expect(player.page.get_by_label(content, exact=True)).to_be_visible()
        yield tab
    player.show("Dispatches")
    player.press("Find first NaN or infinity")
    expect(player.page.locator("#written")).to_contain_text("NaN 1")
    yield "graph"
    player.press("Table")
    player.write(square("2xf32").replace("%x, %x", "%x, %z"))
    player.press("Run")
    expect(player.failure).to_be_visible()
    yield "table and errors"
    player.menu.select_option("digit_classifier")
    player.show("Results")
    expect(player.button("Clear")).to_be_visible()
    yield "pad"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 400)])
def test_every_view_fits_and_axe_finds_no_serious_fault(player, scheme, width):
    player.page.emulate_media(color_scheme=scheme)
    player.page.set_viewport_size({"width": width, "height": 800})
    player.context.add_init_script(path=ROOT / "node_modules/axe-core/axe.min.js")
    for view in tour(player):
        assert player.page.evaluate(FAULTS) == [], view
        assert player.page.evaluate(OVERFLOW) == 0, view


def test_from_a_sample_to_a_dispatchs_tensor_by_keyboard_alone(player):
    keyboard = player.page.keyboard

    def tab_to(control):
        for _ in range(30):
            keyboard.press("Tab")
            if control.evaluate("(control) => control.matches(':focus')"):
                return
        pytest.fail(f"Tab never reaches {control}")

    player.visit()
    tab_to(player.menu)
    keyboard.press("ArrowDown")
    expect(player.arguments).to_have_value("2xf32=-1.23,-1.45\n2xf32=-2.23,-2.45")
    tab_to(player.editor)
    tab_to(player.button("Run"))
    keyboard.press("Enter")
    expect(player.outputs).to_contain_text("2xf32=1.23 1.45")
    tab_to(player.page.get_by_role("tab", name="Results"))
    for _ in range(3):
        keyboard.press("ArrowRight")
    tab_to(player.view.locator(".node.dispatch").first)
    expect(player.editor.locator(".cm-lit")).not_to_have_count(0)
    keyboard.press("Enter")
    tab_to(player.page.locator("#written").get_by_role("img").first)
    keyboard.press("ArrowRight")
    expect(player.page.locator("#written .readout").first).to_have_text("[1] = 1.45")


def test_the_first_view_is_under_300_kb_from_our_origin_alone(player):
    responses = []
    player.page.on("response", lambda response: responses.append(response))
    player.visit("")
    player.await_every_view()
    assert [url for url in player.requests if not url.startswith(player.url)] == []
    assert all(response.ok for response in responses)
    assert sum(len(gzip.compress(response.body())) for response in responses) < 300_000
