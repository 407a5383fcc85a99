"""The course, taken as a visitor takes it."""

import pytest
from playwright.sync_api import expect

from server.catalogue import read_samples

LESSONS = {name: sample for name, sample in read_samples().items() if "lesson" in sample}
EXCHANGE = """gpu.barrier
    memref.store %sum, %tile[%me] : !tile
    gpu.barrier
    %again = memref.load %tile[%next] : !tile
    %total = arith.addf %sum, %again : f32
    memref.store %total,"""
ANSWERS = {
    "scalars": {"return %square": "%sum = arith.addf %square, %one : f32\n  return %sum"},
    "tensors": {
        "return %positive": "%sixes = arith.constant dense<6.0> : tensor<8xf32>\n"
        "  %y = arith.minimumf %positive, %sixes : tensor<8xf32>\n  return %y"
    },
    "maps": {"-> (j)>": "-> (i)>"},
    "reductions": {"addf": "maximumf", "0.0": "0xFF800000"},
    "loops": {"constant 2": "constant 20"},
    "tiling": {"(k, j)": "(j, k)"},
    "barriers": {"// The second exchange goes here.\n    memref.store %sum,": EXCHANGE},
    "workarounds": {
        "return %square, %x,": "%y = arith.select %nan, %zeros, %x : tensor<4xi1>, tensor<4xf32>\n"
        "  return %square, %y,"
    },
}


def answered(name):
    source = LESSONS[name]["source"]
    for old, new in ANSWERS[name.removeprefix("course_")].items():
        assert old in source
        source = source.replace(old, new)
    return source


def test_every_task_starts_undone_and_can_be_done(player):
    player.visit()
    player.press("Start the course")
    marking = player.page.locator("#marking")
    for number, name in enumerate(LESSONS, 1):
        expect(player.page.get_by_label("Lesson")).to_contain_text(f"{number} of {len(LESSONS)}")
        expect(marking).to_contain_text("Not yet")
        player.show("WGSL")
        if name == "course_fusion":
            player.page.get_by_label("Optimisation").select_option("1")
        elif name == "course_wgsl":
            player.replace_in_kernel("3.0f", "5.0f")
        else:
            player.write(answered(name))
        player.press("Run")
        expect(marking).to_contain_text("Done")
        if number < len(LESSONS):
            player.press("Next")
    expect(player.button("Next")).to_be_disabled()
    player.press("Back")
    expect(player.editor).to_contain_text("arith.select")


@pytest.mark.parametrize(
    ("source", "arguments", "complaint"),
    [
        (answered("course_barriers").replace("gpu.barrier", "", 1), None, "Not yet"),
        (LESSONS["course_barriers"]["source"], "8xf32=1", "lesson's own arguments"),
    ],
    ids=["a barrier short", "other arguments"],
)
def test_a_wrong_answer_is_not_taken(player, source, arguments, complaint):
    player.visit("?sample=course_barriers")
    player.write(source)
    if arguments:
        player.arguments.fill(arguments)
    player.run("8xf32=")
    expect(player.page.locator("#marking")).to_contain_text(complaint)
