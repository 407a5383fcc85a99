"""Results as pictures."""

import numpy as np
from playwright.sync_api import expect

from tests.page.player import square

PIXEL = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]"


def test_each_shape_gets_the_picture_that_suits_it(player):
    player.visit()
    pictures = {
        "8": "bar",
        "1x500": "line",
        "9x9": "heatmap",
        "32x32x3": "image",
        "3x32x32": "image",
    }
    for shape, picture in pictures.items():
        player.write(square(f"{shape}xf32"))
        player.run(f"{shape}xf32=")
        expect(player.page.get_by_label("Picture of Result 0")).to_have_value(picture)


def test_slices_statistics_and_the_value_under_the_pointer(player):
    player.start_with(square("2x2x2xf32"), "2x2x2xf32=1 2 3 nan 4 5 inf 7")
    player.run("2x2x2xf32=[[1 4][9 nan]][[16 25][inf 49]]")
    expect(player.view.locator(".statistics")).to_have_text(
        "min 1 max 49 mean 17.33 NaN 1 infinite 1"
    )
    canvas, readout = player.view.get_by_role("img"), player.view.locator(".readout")
    corner = {"x": canvas.bounding_box()["width"] - 3, "y": 3}
    canvas.hover(position=corner)
    expect(readout).to_have_text("[0, 0, 1] = 4")
    assert canvas.evaluate(PIXEL, [1, 1]) == [230, 0, 200, 255]

    player.page.get_by_label("Axis 0").fill("1")
    canvas.hover(position=corner)
    expect(readout).to_have_text("[1, 0, 1] = 25")
    canvas.press("ArrowDown")
    expect(readout).to_have_text("[1, 1, 1] = 49")


def test_an_image_shows_its_channels_as_colours(player):
    player.start_with(square("3x1x2xf32"), "3x1x2xf32=1 0 0 1 0 1")
    player.run("3x1x2xf32=")
    player.page.get_by_label("Picture of Result 0").select_option("image")
    canvas = player.view.get_by_role("img", name="Image")
    assert [canvas.evaluate(PIXEL, [x, 0]) for x in (0, 1)] == [
        [255, 0, 0, 255],
        [0, 255, 255, 255],
    ]


def test_a_million_elements_are_drawn_elided_and_saved_whole(player):
    player.start_with(square("1000x1000xf32"), "1000x1000xf32=iota")
    player.run("...")
    assert len(player.outputs.inner_text()) < 20_000
    canvas = player.view.get_by_role("img")
    assert canvas.evaluate(PIXEL, [0, 0]) != canvas.evaluate(PIXEL, [999, 999])
    np.testing.assert_array_equal(player.result().ravel(), np.arange(10**6, dtype=np.float32) ** 2)


def test_empty_and_64_bit_results(player):
    player.start_with(
        """func.func @main(%e: tensor<0x3xf32>, %n: tensor<2xi64>)
             -> (tensor<0x3xf32>, tensor<2xi64>) {
          %twice = arith.addi %n, %n : tensor<2xi64>
          return %e, %twice : tensor<0x3xf32>, tensor<2xi64>
        }""",
        "0x3xf32\n2xi64=2305843009213693953 -1",
    )
    player.run("2xi64=4611686018427387906 -2")
    player.view.get_by_role("img").focus()
    expect(player.view.locator(".readout")).to_have_text("[0] = 4611686018427387906")
    assert player.result(0).shape == (0, 3)
