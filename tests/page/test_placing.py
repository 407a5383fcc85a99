"""Where files go, and what a link leaves behind."""

import base64
import random

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.page.models import scaling
from tests.page.player import Player, saved, square

DIFFERENCE = """func.func @main(%x: tensor<1xf32>, %y: tensor<1xf32>) -> tensor<1xf32> {
  %d = arith.subf %x, %y : tensor<1xf32>
  return %d : tensor<1xf32>
}"""
FIVE, TWO = np.float32([5]), np.float32([2])
# A black pixel, then a transparent one.
MAKE_STROKE = """async () => {
  const canvas = new OffscreenCanvas(2, 1);
  canvas.getContext("2d").fillRect(0, 0, 1, 1);
  return (await (await canvas.convertToBlob()).bytes()).toBase64();
}"""


@pytest.mark.parametrize(
    "files",
    [
        {"x.npy": saved(np.save, FIVE), "b.npy": saved(np.save, TWO)},
        {"both.npz": saved(np.savez, input1=FIVE, input2=TWO)},
        {"a.npz": saved(np.savez, FIVE), "b.npz": saved(np.savez, TWO)},
        {"a.npz": saved(np.savez, data=FIVE), "b.npz": saved(np.savez, data=TWO)},
    ],
    ids=["one named", "numbered from 1", "unnamed", "named alike"],
)
def test_two_values_go_to_two_arguments(player, files):
    player.start_with(DIFFERENCE)
    player.drop(files)
    expect(player.attached.get_by_role("combobox")).to_have_count(2)
    player.run("1xf32=3")


def test_a_file_shows_its_argument_can_be_moved_and_says_when_it_is_unused(player):
    player.start_with(DIFFERENCE)
    player.drop({"a.npz": saved(np.savez, FIVE)})
    player.drop({"b.npz": saved(np.savez, TWO)})
    use = player.page.get_by_label("Use of b.npy")
    expect(use.locator(":checked")).to_contain_text("%y")
    use.select_option("0")
    player.run("1xf32=-3")
    player.drop({"x.npy": saved(np.save, FIVE)})
    expect(use.locator(":checked")).to_have_text("not used")


def test_a_lone_output1_is_compared(player):
    player.start_with(square("1xf32"))
    player.drop({"case.npz": saved(np.savez, input1=TWO, output1=FIVE)})
    expect(player.arguments).to_have_value("@input1.npy")
    player.run("1xf32=4")
    expect(player.view).to_contain_text("Largest error against the .npz: 1")


def test_a_black_stroke_on_a_transparent_image_lies_on_white(player):
    player.start_with(square("1x2xf32"))
    player.drop({"stroke.png": base64.b64decode(player.page.evaluate(MAKE_STROKE))}, "image/png")
    expect(player.arguments).to_have_value("@stroke.png")
    player.run("1x2xf32=[0 1]")


def test_a_uint8_array_is_the_i8_with_its_bits(player):
    player.start_with(square("2xi8").replace("mulf", "addi"))
    player.drop({"x.npy": saved(np.save, np.uint8([1, 253]))})
    expect(player.arguments).to_have_value("@x.npy")
    player.run("2xi8=2 -6")


def test_an_npz_with_a_changed_byte_is_refused(player):
    player.start_with(square("1xf32"), "1xf32=3")
    player.drop({"x.npz": saved(np.savez, x=FIVE).replace(FIVE.tobytes(), TWO.tobytes())})
    expect(player.notices).to_contain_text("damaged")
    expect(player.arguments).to_have_value("1xf32=3")


def test_a_link_without_its_weights_is_explained_at_both_ends(player, browser):
    player.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.visit()
    player.drop({"model.mlir": scaling(3).encode()})
    player.await_saving()
    link = player.share()
    expect(player.notices).to_contain_text("not copied yet. It does not hold your weights")
    assert player.page.evaluate("navigator.clipboard.readText()") != link
    player.press("Copy anyway")
    expect(player.notices).to_contain_text("The link is copied")
    with Player(browser, player.url) as friend:
        friend.visit(link.removeprefix(f"{player.url}/"))
        friend.press("Run")
        expect(friend.failure).to_contain_text("a link holds no weights")


def test_a_link_that_no_browser_opens_is_not_made(player):
    noise = base64.encodebytes(random.Random(0).randbytes(900_000)).decode()
    player.visit()
    player.drop({"long.mlir": (square("2xf32") + "// " + noise.replace("\n", "\n// ")).encode()})
    expect(player.function).to_have_value("main")
    player.press("Share")
    expect(player.notices).to_contain_text("too long for a browser")
