"""The switch to the in-browser compiler, and the pass editor."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.page.player import square

pytestmark = pytest.mark.usefixtures("pyodide_pack")


def test_it_is_offered_when_the_server_cannot_compile(player):
    player.visit()
    player.page.route("**/api/compile", lambda route: route.abort())
    player.write(square("2xf32"))
    player.arguments.fill("2xf32=3")
    assert not any("pyodide.asm" in url for url in player.requests)
    player.press("Compile in the browser")
    expect(player.page.get_by_role("progressbar")).to_be_visible()
    expect(player.page.get_by_label("Compiler")).to_have_value("browser")
    assert "compiler=browser" in player.page.url
    player.run("2xf32=9 9")
    expect(player.notices).to_be_empty()

    player.page.unroute("**/api/compile")
    player.write(square("2xf32", "secret"))
    player.page.goto(player.url)
    expect(player.editor).to_contain_text("secret")
    expect(player.page.get_by_label("Compiler")).to_have_value("browser")
    assert not any("secret" in request["source"] for request in player.compiles)


def test_a_pass_from_a_link_is_shown_first_and_runs_only_on_a_click(player):
    # An editor renders only the lines that are in view.
    player.page.set_viewport_size({"width": 1280, "height": 2400})
    player.visit("?sample=write_a_pass")
    link = player.share()
    player.page.goto("about:blank")
    player.visit(link.removeprefix(f"{player.url}/"))
    expect(player.view).to_contain_text("This Python came in the link")
    expect(player.page.get_by_label("Pattern", exact=True)).to_contain_text("TanhToSoftsign")
    player.page.get_by_label("Compiler").select_option("browser")
    x = np.arange(65) / 8 - 4
    player.run("65xf32=")
    np.testing.assert_allclose(player.result(), np.tanh(x), atol=1e-5)

    player.show("Your pass")
    player.press("Apply")
    expect(player.view.locator(".cm-deletedChunk").filter(has_text="math.tanh")).to_be_visible()
    expect(player.outputs).to_contain_text("65xf32=-0.8 ")
    player.press("See the new WGSL")
    expect(player.page.get_by_label("Kernel code")).to_contain_text("abs(")

    player.show("Your pass")
    player.write_pattern("print('my', 'output')\nraise ValueError('my mistake')")
    expect(player.page.get_by_role("tab", name="Your pass")).to_have_text("Your pass")
    player.press("Apply")
    expect(player.view.get_by_role("alert")).to_contain_text("Line 2 of the pattern")
    expect(player.view.locator("pre:visible")).to_have_text("my output")

    player.write_pattern("while True: pass")
    player.press("Apply")
    player.press("Cancel")
    player.press("Remove")
    player.run("65xf32=-0.999")
    assert not any("pattern" in request for request in player.compiles)
