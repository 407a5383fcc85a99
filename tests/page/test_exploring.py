"""The first minute, the editor's help, any value, any stage, and two compiles side by side."""

import re

from playwright.sync_api import expect

from tests.page.player import KEY_MS, TWO_KERNELS
from tests.page.test_dispatches import CHAIN


def put_cursor(player, line, column):
    player.line(line).click()
    player.page.keyboard.press("End")
    for _ in range(len(player.line(line).inner_text()) - column + 1):
        player.page.keyboard.press("ArrowLeft")


def test_a_cheap_sample_runs_as_it_opens_with_its_picture_first(player):
    player.visit("?sample=heat")
    expect(player.outputs).to_contain_text("64x64xf32=")
    picture = player.view.get_by_role("img")
    assert picture.bounding_box()["y"] < player.outputs.bounding_box()["y"]
    assert player.drafts() == []


def test_the_menu_is_searched_and_the_manual_opens(player):
    player.visit()
    search = player.page.get_by_label("Search the menu")
    search.press_sequentially("causal", delay=KEY_MS)
    expect(player.page.get_by_role("listbox")).to_contain_text("Attention, from JAX")
    search.press("Enter")
    expect(player.menu).to_have_value("jax_attention")
    with player.context.expect_page() as opened:
        player.page.get_by_role("link", name="Manual").click()
    manual = opened.value
    expect(manual.get_by_role("heading", level=1)).to_have_text("The page")
    manual.get_by_role("link", name="the command line").first.click()
    expect(manual).to_have_url(re.compile("manual-cli.html"))
    expect(manual.get_by_role("main")).to_contain_text("mlir-webgpu run")


def test_an_op_is_completed_with_its_syntax_and_a_value_from_those_in_scope(player):
    player.start_with(TWO_KERNELS + "func.func @other(%tardy: f32) { return }", "4xf32=1\n3xf32=1")
    put_cursor(player, 2, 5)
    expect(player.editor.locator(".cm-mention")).to_have_text(["%twice", "%twice"])
    keyboard, options = player.page.keyboard, player.page.get_by_role("listbox")
    keyboard.press("End")
    keyboard.type("\n%root = math.sqr", delay=KEY_MS)
    expect(player.page.locator(".cm-completionInfo")).to_have_text("The square root.")
    options.get_by_role("option").first.click()
    expect(player.line(3)).to_have_text("%root = math.sqrt %a : f32")
    keyboard.type("%t", delay=KEY_MS)
    expect(options.get_by_role("option")).to_have_text(["%twicetensor<4xf32>"])
    options.get_by_role("option").click()
    keyboard.press("Tab")
    keyboard.type("tensor<4xf32>", delay=KEY_MS)
    expect(player.line(3)).to_have_text("%root = math.sqrt %twice : tensor<4xf32>")
    expect(player.problems).to_be_empty()


def test_a_values_type_and_definition_by_keyboard(player):
    player.start_with(TWO_KERNELS)
    put_cursor(player, 4, 20)
    expect(player.editor.locator(".cm-mention")).to_have_text(["%ratio", "%ratio"])
    player.page.keyboard.press("F1")
    expect(player.page.locator(".cm-meaning")).to_contain_text("%ratio : tensor<3xf32>")
    player.page.keyboard.press("F12")
    player.page.keyboard.insert_text("// here ")
    expect(player.line(3)).to_contain_text("// here %ratio =")


def test_a_value_that_fusion_removed_follows_the_arguments_on_both_engines(player):
    player.start_with(CHAIN, "3xf32=1 2 3")
    put_cursor(player, 3, 5)
    expect(player.editor.locator(".cm-mention")).to_have_count(2)
    player.page.keyboard.press("F1")
    player.press("See its tensor")
    value = player.page.locator("#value")
    expect(value).to_contain_text("3xf32=4 16 36")
    player.arguments.fill("3xf32=1")
    expect(value).to_contain_text("3xf32=4 4 4")
    player.page.get_by_label("Run on").select_option("cpu")
    put_cursor(player, 2, 5)
    expect(value).to_contain_text("3xf32=2 2 2")


def test_a_value_with_no_tensor_says_why(player):
    player.visit("?sample=course_maps")
    player.show("Value")
    put_cursor(player, 13, 6)
    expect(player.page.locator("#value")).to_contain_text("computed for each element")


def test_every_stage_opens_as_a_draft_that_runs(player):
    player.start_with(CHAIN, "3xf32=1 2 3")
    original = player.menu.input_value()
    for name in ("fuse", "schedule", "assign-buffers"):
        player.menu.select_option(original)
        expect(player.editor).to_contain_text("func.func")
        player.show("Passes")
        player.page.get_by_label("Pipeline").get_by_text(re.compile(f"^{name}")).click()
        player.press("Edit this stage")
        expect(player.editor).to_contain_text(f'core.module after "{name}')
        player.run("3xf32=5 18 39")
    assert len(player.drafts()) == 4


def test_a_pinned_compile_stands_beside_the_present_one(player):
    player.start_with(CHAIN, "3xf32=1 2 3")
    expect(player.function).to_have_value("main")
    player.show("Compare")
    player.press("Pin this compile")
    player.page.get_by_label("Optimisation").select_option("0")
    table = player.page.locator("#comparison")
    expect(table.get_by_role("row", name="Dispatches").get_by_role("cell")).to_have_text(
        ["1", "3", "3"]
    )
    expect(table.get_by_role("row", name="Memory for a call")).to_contain_text("24 B48 B")
    player.press("Time both")
    call = table.get_by_role("row", name="Time of a call")
    expect(call).to_contain_text(re.compile(r"([\d.]+ [mµ]?s){2}"))
    player.arguments.fill("3xf32=4")
    expect(call).not_to_contain_text(re.compile(r"\d"))
