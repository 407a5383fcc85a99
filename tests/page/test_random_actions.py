"""Random sequences of actions, in two tabs, with two rules checked after each:

- a result that is not marked outdated is that of what is on the screen;
- no saved edit is gone, unless it was discarded.

Every program is `x * weight + bias`, so the screen alone gives the right result. Each paste and
each file has a bias of its own, which names its weight.
"""

import random
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser_fixtures import wait_until
from tests.page.models import scaling
from tests.page.player import saved

# In one task, so that the page cannot change between two readings.
SCREEN = """() => ({
  source: [...document.querySelector(".source .editor").shadowRoot.querySelectorAll(".cm-line")]
    .map((line) => line.textContent).join("\\n"),
  arguments: document.getElementById("arguments").value,
  outputs: document.getElementById("outputs").textContent,
  outdated: document.body.textContent.includes("These results are from before your last change"),
  drafts: Object.values(localStorage).map((text) => JSON.parse(text)),
})"""
STEPS = 45


def model(bias):
    return scaling(bias + 1).replace(
        "  return %y",
        f"  %b = arith.constant dense<{bias}.0> : tensor<2xf32>\n"
        "  %z = arith.addf %y, %b : tensor<2xf32>\n  return %z",
    )


class Session:
    def __init__(self, player, seed):
        self.random, self.tabs, self.count = random.Random(seed), [player], 0
        self.left = {}
        """For each tab, the source and the arguments as its last edit left them."""
        player.visit()
        self.open_model(player)

    def fresh(self):
        self.count += 1
        return self.count

    def edited(self, tab):
        screen = tab.page.evaluate(SCREEN)
        self.left[tab] = (screen["source"], screen["arguments"])

    def open_model(self, tab):
        bias = self.fresh()
        tab.drop({f"model{bias}.mlir": model(bias).encode()})
        expect(tab.editor).to_contain_text(f"dense<{bias}.0>")
        self.type_arguments(tab)

    def paste(self, tab):
        bias = self.fresh()
        tab.paste(model(bias))
        expect(tab.editor).to_contain_text(f"dense<{bias}.0>")
        self.edited(tab)

    def edit(self, tab):
        tab.type_comment(self.fresh())
        self.edited(tab)

    def undo(self, tab):
        before = tab.page.evaluate(SCREEN)["source"]
        tab.editor.press("ControlOrMeta+z")
        if tab.page.evaluate(SCREEN)["source"] != before:
            self.edited(tab)

    def type_arguments(self, tab):
        tab.arguments.fill(f"2xf32={self.fresh()}")
        self.edited(tab)

    def open_values(self, tab):
        x = self.fresh()
        tab.drop({f"v{x}.npy": saved(np.save, np.float32([x, x]))})
        expect(tab.arguments).to_have_value(f"@v{x}.npy")
        self.edited(tab)

    def switch(self, tab):
        tab.show("WGSL")
        tab.page.get_by_label("assume_finite").click()
        self.edited(tab)

    def run(self, tab):
        tab.press("Run")

    def run_to_the_end(self, tab):
        tab.press("Run")
        tab.await_rest()
        screen = tab.page.evaluate(SCREEN)
        assert screen["outputs"], tab.failure.all_inner_texts()
        assert not screen["outdated"]

    def stop(self, tab):
        tab.button("Stop").evaluate("(button) => button.click()")

    def reload(self, tab):
        tab.await_saving()
        tab.page.reload()
        tab.await_compile()
        self.left.pop(tab, None)

    def second_tab(self, tab):
        tab.await_saving()
        if len(self.tabs) == 2:
            closed = self.tabs.pop(0)
            closed.await_saving()
            closed.page.close()
        self.tabs.append(tab.second_tab())

    def check(self, tab):
        screen = tab.page.evaluate(SCREEN)
        if screen["outputs"] and not screen["outdated"]:
            bias = int(re.search(r"dense<(\d+)\.0>", screen["source"])[1])
            y = int(re.search(r"(\d+)(\.npy)?$", screen["arguments"])[1]) * (bias + 1) + bias
            assert screen["outputs"] == f"2xf32={y} {y}"

    def check_storage(self):
        """Each open tab's last edit is in some draft, once the tabs have heard of each other."""

        def is_kept():
            drafts = self.tabs[-1].page.evaluate(SCREEN)["drafts"]
            stored = {(draft["source"], draft["arguments"]) for draft in drafts}
            return all(self.left[tab] in stored for tab in self.tabs if tab in self.left)

        wait_until(is_kept)

    def play(self):
        edits = [self.edit, self.paste, self.undo, self.type_arguments, self.open_values]
        runs = [self.run, self.run, self.run_to_the_end, self.run_to_the_end, self.stop]
        moves = [self.switch, self.open_model, self.reload, self.second_tab]
        tab, action = self.random.choice(self.tabs), self.random.choice(edits + runs + moves)
        print(self.tabs.index(tab), action.__name__)
        others = self.drafts_not_open()
        action(tab)
        for each in self.tabs:
            self.check(each)
        self.check_storage()
        assert others <= self.stored().items()

    def stored(self):
        return self.tabs[-1].page.evaluate("({ ...localStorage })")

    def drafts_not_open(self):
        opened = {tab.menu.input_value().replace(":", ".") for tab in self.tabs}
        return {
            (key, text)
            for key, text in self.stored().items()
            if key.removeprefix("mlir-webgpu.") not in opened
        }


@pytest.mark.parametrize("seed", [1, 2])
def test_no_old_answer_passes_for_new_and_no_edit_is_lost(player, seed):
    session = Session(player, seed)
    for _ in range(STEPS):
        session.play()
