"""Work survives a second tab, a closed tab, a fast hand and a slip of one."""

import math
import re

import numpy as np
from playwright.sync_api import expect

from tests.browser_fixtures import wait_until
from tests.page.models import scaling
from tests.page.player import KEY_MS, saved, square

# As a tab that is closed does, ends each write of attachments before it commits.
CUT_WRITES_SHORT = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...given) {
    const request = put.apply(this, given);
    this.transaction.abort();
    return request;
  };
}"""
INK = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
  .filter((level, at) => at % 4 === 3 && level).length"""
# Opening a draft waits for its attachments, and this edit arrives meanwhile.
PICK_THEN_EDIT = """([menu, box]) => {
  menu.dispatchEvent(new Event("change", { bubbles: true }));
  box.value = "2xf32=5 6";
  box.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def test_an_edit_made_while_its_own_draft_is_opening_stays(player):
    player.start_with(square("2xf32"), "2xf32=1 2")
    controls = [player.menu.element_handle(), player.arguments.element_handle()]
    player.page.evaluate(PICK_THEN_EDIT, controls)
    player.type_comment("afterwards")
    player.run("2xf32=25 36")
    assert len(player.drafts()) == 1


def draft_in_two_tabs(player, source):
    """Gives the second tab. The page's own change to the arguments is saved before it opens."""
    player.start_with(source)
    expect(player.arguments).to_have_value("2xf32=random")
    return player.second_tab()


def test_typing_replaces_a_suggestion_that_arrives_under_the_cursor(player):
    player.visit()
    player.arguments.focus()
    player.drop({"model.mlir": square("2xf32").encode()})
    expect(player.arguments).to_have_value("2xf32=random")
    player.page.keyboard.type("2xf32=3 4", delay=KEY_MS)
    assert player.arguments.input_value() == "2xf32=3 4"


def test_two_tabs_that_edit_one_draft_both_keep_their_text(player):
    other = draft_in_two_tabs(player, square("2xf32"))
    player.type_comment("later in A")
    other.type_comment("then in B")
    expect(other.notices).to_contain_text("Another tab changed")
    for tab, text in ((player, "later in A"), (other, "then in B")):
        tab.page.reload()
        expect(tab.editor).to_contain_text(text)


def test_an_edit_that_another_tab_replaces_is_kept(player):
    other = draft_in_two_tabs(player, square("2xf32", "first"))
    other.write(square("2xf32", "second"))
    expect(player.notices).to_contain_text("Another tab changed")
    for tab, name in ((player, "first"), (other, "second")):
        tab.page.reload()
        expect(tab.function).to_have_value(name)


def test_a_draft_that_another_tab_discards_is_saved_again_whole(player):
    player.visit()
    player.drop({"model.mlir": scaling(3).encode(), "x.npy": saved(np.save, np.float32([1, 2]))})
    expect(player.arguments).to_have_value("@x.npy")
    player.await_saving()
    second, third = player.second_tab(), player.second_tab()
    player.press("Discard")
    expect(second.menu.locator("optgroup[label='Your drafts']")).to_have_count(0)
    third.press("Discard")
    expect(third.menu).to_have_value("simple_abs")
    second.type_comment("still wanted")
    second.await_saving()
    second.page.reload()
    second.run("2xf32=3 6")


def test_a_stale_tab_does_not_discard_later_edits(player):
    other = draft_in_two_tabs(player, square("2xf32"))
    player.type_comment("later")
    other.press("Discard")
    expect(other.notices).to_contain_text("its version is kept")
    assert "later" in player.drafts()[0]["source"]


def test_a_draft_says_that_its_weights_were_not_saved(player):
    player.visit()
    player.page.evaluate(CUT_WRITES_SHORT)
    player.drop({"model.mlir": scaling(3).encode()})
    expect(player.attached).to_contain_text("1 weight tensor")
    player.visit("")
    expect(player.notices).to_contain_text("were not saved before its tab closed")


def test_each_trial_of_a_samples_arguments_is_kept(player):
    for line in ("f32=5", "f32=6"):
        player.visit()
        player.arguments.fill(line)
    assert sorted(draft["arguments"] for draft in player.drafts()) == ["f32=5", "f32=6"]


def test_a_digit_drawn_in_a_second_stays_on_the_pad(player):
    player.visit("?sample=digit_classifier")
    pad = player.page.get_by_label("Drawing pad")
    box = pad.bounding_box()
    # The events do not wait for the page, which is as busy as on a slow machine.
    stroke = """async (canvas, points) => {
      canvas.setPointerCapture = () => {};
      const send = (type, [clientX, clientY]) =>
        canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY }));
      send("pointerdown", points[0]);
      await Promise.all(points.map((point, k) => new Promise((done) => setTimeout(() => {
        for (const end = performance.now() + 12; performance.now() < end; );
        done(send("pointermove", point));
      }, k * 1000 / 60))));
      send("lostpointercapture", points[0]);
    }"""
    turn = [2 * math.pi * k / 59 for k in range(60)]
    oval = [[box["x"] + 80 + 35 * math.sin(t), box["y"] + 80 - 55 * math.cos(t)] for t in turn]
    pad.evaluate(stroke, oval)
    player.await_rest()
    assert player.result().argmax() == 0
    assert pad.evaluate(INK) > 3000


def test_typed_values_come_back_with_their_size_or_by_undo(player):
    player.visit("?sample=dynamic_softmax")
    player.arguments.fill("2x2xf32=1 2 3 4")
    size = player.page.get_by_label("Size 0 of")
    for key in ("ArrowUp", "ArrowDown"):
        size.press(key, delay=KEY_MS)
    expect(player.arguments).to_have_value("2x2xf32=1 2 3 4")
    for key in ("ArrowUp", "ArrowUp"):
        size.press(key, delay=KEY_MS)
    expect(player.arguments).to_have_value("4x2xf32=random")
    player.press("Undo")
    expect(player.arguments).to_have_value("2x2xf32=1 2 3 4")


def step_of(player):
    found = re.search(r"step (\d+)", player.page.locator("#times").inner_text())
    return int(found[1]) if found else 0


def test_a_half_typed_argument_holds_an_animation_and_a_new_first_value_restarts_it(player):
    player.visit("?sample=heat")
    player.press("Animate")
    wait_until(lambda: step_of(player) > 10)
    player.arguments.press("ControlOrMeta+End")
    for _ in range(2):
        player.page.keyboard.press("Backspace", delay=KEY_MS)
    expect(player.failure).to_contain_text("argument 4")
    held = step_of(player)
    player.page.keyboard.type("40", delay=KEY_MS)
    expect(player.failure).to_have_count(0)
    assert step_of(player) >= held > 10
    wait_until(lambda: step_of(player) > held + 2)

    player.arguments.fill("64x64xf32=9\nf32=0\nindex=0\nindex=0")
    expect(player.outputs).to_contain_text(" 9 9 9 9 ")


def test_the_pattern_editor_can_undo_after_a_change_of_tab(player):
    player.visit("?sample=write_a_pass")
    player.write_pattern("# a slip")
    player.show("Results")
    player.show("Your pass")
    pattern = player.page.get_by_label("Pattern", exact=True)
    pattern.press("ControlOrMeta+z")
    expect(pattern).to_contain_text("TanhToSoftsign")
