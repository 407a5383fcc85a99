"""The page by keyboard, on a narrow screen, in both schemes, and within its size budget."""

import gzip

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser_fixtures import ROOT
from tests.page.player import saved, square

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
    yield from tour_of_what_loads_on_use(player)


def tour_of_what_loads_on_use(player):
    page = player.page
    player.menu.select_option("simple_abs")
    expect(player.button("Start the course")).to_be_visible()
    page.get_by_label("Search the menu").fill("a")
    yield "welcome and search"
    player.menu.select_option("course_wgsl")
    player.show("WGSL")
    player.replace_in_kernel("3.0f", "5.0f")
    player.press("Compare with the compiler's")
    expect(page.locator("#contest")).to_be_visible()
    yield "an edited kernel"
    player.show("Results")
    player.press("Check against the CPU")
    expect(page.locator("#check")).to_contain_text("diverges")
    player.drop({"x.npy": saved(np.save, np.zeros(7, np.float32))})
    expect(player.attached).to_contain_text("x.npy")
    yield "outdated results and a file"
    player.press("Check against the CPU")
    expect(page.locator("#check")).to_be_visible()
    yield "check"
    player.show("Value")
    player.line(4).click(position={"x": 85, "y": 8})
    expect(page.locator("#value .tensor")).to_be_visible()
    page.keyboard.press("F1")
    yield "value and hover"
    player.show("Compare")
    player.press("Pin this compile")
    player.editor.press("ControlOrMeta+End")
    page.keyboard.type("arith.ad")
    expect(page.get_by_role("listbox")).to_be_visible()
    yield "compare and completion"
    page.goto(f"{player.url}/static/dist/manual-page.html")
    yield "manual"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 400)])
def test_every_view_fits_and_axe_finds_no_serious_fault(player, scheme, width):
    player.page.emulate_media(color_scheme=scheme)
    player.page.set_viewport_size({"width": width, "height": 800})
    player.context.add_init_script(path=ROOT / "node_modules/axe-core/axe.min.js")
    for view in tour(player):
        assert player.page.evaluate(FAULTS) == [], view
        assert player.page.evaluate(OVERFLOW) == 0, view


def tab_to(player, control):
    expect(control).to_be_visible()
    for _ in range(60):
        player.page.keyboard.press("Tab")
        if control.evaluate("(control) => control.matches(':focus')"):
            return
    pytest.fail(f"Tab never reaches {control}")


def test_from_a_sample_to_a_dispatchs_tensor_by_keyboard_alone(player):
    keyboard = player.page.keyboard

    player.visit()
    tab_to(player, player.menu)
    keyboard.press("ArrowDown")
    expect(player.arguments).to_have_value("2xf32=-1.23,-1.45\n2xf32=-2.23,-2.45")
    tab_to(player, player.editor)
    tab_to(player, player.button("Run"))
    keyboard.press("Enter")
    expect(player.outputs).to_contain_text("2xf32=1.23 1.45")
    tab_to(player, player.page.get_by_role("tab", name="Results"))
    for _ in range(3):
        keyboard.press("ArrowRight")
    tab_to(player, player.view.locator(".node.dispatch").first)
    expect(player.editor.locator(".cm-lit")).not_to_have_count(0)
    keyboard.press("Enter")
    tab_to(player, player.page.locator("#written").get_by_role("img").first)
    keyboard.press("ArrowRight")
    expect(player.page.locator("#written .readout").first).to_have_text("[1] = 1.45")


def test_a_lesson_an_edit_a_check_and_a_comparison_by_keyboard_alone(player):
    keyboard = player.page.keyboard

    def use(control):
        tab_to(player, control)
        keyboard.press("Enter")

    def open_tab(key, times):
        tab_to(player, player.page.get_by_role("tab", selected=True))
        for _ in range(times):
            keyboard.press(key)

    player.visit()
    tab_to(player, player.page.get_by_label("Search the menu"))
    keyboard.type("what wgsl lacks course")
    keyboard.press("Enter")
    use(player.button("Next"))
    expect(player.editor).to_contain_text("%threes")
    open_tab("ArrowRight", 2)
    tab_to(player, player.page.get_by_label("Kernel code"))
    for key in ("ControlOrMeta+End", "ArrowUp", "ArrowUp", "End", "ArrowLeft"):
        keyboard.press(key)
    keyboard.type(" + 1.0f")
    use(player.button("Compare with the compiler's"))
    expect(player.page.locator("#contest")).to_contain_text("largest error 1")
    open_tab("Home", 1)
    use(player.button("Check against the CPU"))
    expect(player.page.locator("#check")).to_contain_text("arith.mulf")
    open_tab("ArrowRight", 5)
    use(player.button("Pin this compile"))
    expect(player.page.locator("#comparison")).to_be_visible()


def test_the_first_view_is_under_300_kb_from_our_origin_alone(player):
    responses = []
    player.page.on("response", lambda response: responses.append(response))
    player.visit("")
    player.await_every_view()
    assert [url for url in player.requests if not url.startswith(player.url)] == []
    assert all(response.ok for response in responses)
    assert sum(len(gzip.compress(response.body())) for response in responses) < 300_000
