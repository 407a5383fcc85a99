import json
import re

from playwright.sync_api import expect

from tests.page.player import square


def test_tune_tries_each_candidate_and_every_compile_gets_the_winners(player):
    player.start_with(square("65536xf32"), "65536xf32=3")
    player.show("Dispatches")
    player.press("Tune")
    expect(player.page.locator("#tuning")).to_contain_text(re.compile(r"After (\d) of \1 trial"))
    player.await_rest()
    assert any(request.get("tuning", {}).get("trial") == 1 for request in player.compiles)

    # Which candidate wins is a matter of timing, so a winner is put where Tune keeps them.
    stored = json.loads(player.page.evaluate("localStorage['mlir-webgpu-tuning']"))
    [adapter] = stored["adapters"]
    stored["adapters"][adapter] = {"a key": "a label"}
    player.page.evaluate("text => (localStorage['mlir-webgpu-tuning'] = text)", json.dumps(stored))
    player.visit("")
    assert player.compiles[-1]["tuning"] == {"version": 1, "kernels": {"a key": "a label"}}
    player.run("65536xf32=9 9")
