"""Sliders, animation, the drawing pad and Stop."""

import re

import numpy as np
from playwright.sync_api import expect

SCALE = """func.func @main(%x: tensor<2xf32>, %gain: f32) -> tensor<2xf32> {
  %gains = tensor.splat %gain : tensor<2xf32>
  %y = arith.mulf %x, %gains : tensor<2xf32>
  return %y : tensor<2xf32>
}"""

# Adds %step to a tensor until its first element passes 10: for ever, with a step of 0.
CLIMB = """func.func @main(%start: tensor<300xf32>, %step: tensor<300xf32>) -> tensor<300xf32> {
  %zero = arith.constant 0 : index
  %ten = arith.constant 10.0 : f32
  %end = scf.while (%x = %start) : (tensor<300xf32>) -> tensor<300xf32> {
    %first = tensor.extract %x[%zero] : tensor<300xf32>
    %low = arith.cmpf olt, %first, %ten : f32
    scf.condition(%low) %x : tensor<300xf32>
  } do {
  ^body(%x: tensor<300xf32>):
    %next = arith.addf %x, %step : tensor<300xf32>
    scf.yield %next : tensor<300xf32>
  }
  return %end : tensor<300xf32>
}"""


def test_a_slider_reruns_with_no_compile_and_no_new_shader(player):
    player.start_with(SCALE, "2xf32=1 2\nf32=3")
    player.run("2xf32=3 6")
    before = len(player.compiles), player.gpu("shaders")
    slider = player.page.get_by_role("slider", name="gain")
    slider.fill("-2.5")
    expect(player.outputs).to_have_text("2xf32=-2.5 -5")
    for _ in range(10):
        slider.press("ArrowRight")
    expect(player.outputs).to_have_text("2xf32=-2 -4")
    expect(player.arguments).to_have_value("2xf32=1 2\nf32=-2")
    assert (len(player.compiles), player.gpu("shaders")) == before


def test_an_animation_keeps_its_state_on_the_gpu_until_it_is_stopped(player):
    player.visit("?sample=heat")
    player.run("64x64xf32=")
    once, buffers, uploaded = player.result(), player.gpu("buffers.size"), player.gpu("uploaded")
    player.press("Animate")
    expect(player.page.locator("#times")).to_contain_text(re.compile(r"step (?!1$)"))
    player.page.get_by_label("flame x").fill("60")
    step = int(player.page.locator("#times").inner_text().split()[-1])
    later = re.compile(f"step (?!(?:{step}|{step + 1}|{step + 2})$)")
    expect(player.page.locator("#times")).to_contain_text(later)
    player.press("Stop")
    player.await_rest()

    warmed = player.result()
    assert warmed.sum() > once.sum()
    assert warmed[32, 24] > 0
    assert warmed[32, 60] == 1
    assert player.gpu("uploaded") - uploaded < 2 * once.nbytes
    assert player.gpu("buffers.size") == buffers
    np.testing.assert_array_equal(player.result(), warmed)


def test_stop_ends_a_loop_that_never_would(player):
    player.start_with(CLIMB, "300xf32=0\n300xf32=0")
    player.press("Run")
    expect(player.page.locator("#activity")).to_have_text("Running…")
    player.press("Stop")
    player.await_rest()
    expect(player.failure).to_have_count(0)
    player.arguments.fill("300xf32=0\n300xf32=4")
    player.run("300xf32=12 12")


def test_the_classifier_reads_what_is_drawn_by_pointer_and_by_keyboard(player):
    player.visit("?sample=digit_classifier")
    pad, mouse = player.page.get_by_label("Drawing pad"), player.page.mouse
    box = pad.bounding_box()
    mouse.move(box["x"] + 30, box["y"] + 20)
    mouse.down()
    for x, y in [(50, 10), (70, 25), (65, 45), (28, 85), (78, 85)]:
        mouse.move(box["x"] + x, box["y"] + y)
    mouse.up()
    player.await_rest()
    assert player.result().argmax() == 2

    player.press("Clear")
    for key in ["Space", *["ArrowUp"] * 7, "Space"]:
        pad.press(key)
    player.await_rest()
    assert player.result().argmax() == 1
