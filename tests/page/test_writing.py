"""The editor, the function and its arguments."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser_fixtures import wait_until
from tests.page.player import square

COLOURS = "all => new Set(all.map((span) => getComputedStyle(span).color)).size"


def test_the_address_names_the_call_and_ctrl_enter_makes_it(player):
    player.visit("?sample=simple_abs&function=abs&arguments=f32=-4.5")
    expect(player.function).to_have_value("abs")
    expect(player.outputs).to_be_empty()
    source = player.editor.inner_text()
    player.editor.press("Control+Enter")
    expect(player.outputs).to_have_text("f32=4.5")
    assert player.editor.inner_text() == source
    time = r"[\d.]+ [mµ]?s"
    times = re.compile(f"compile {time} run {time} read-back {time}")
    expect(player.page.locator("#times")).to_contain_text(times)

    assert player.editor.locator("span").evaluate_all(COLOURS) >= 3
    player.show("WGSL")
    code = player.page.get_by_label("Kernel code")
    expect(code).to_contain_text("@compute")
    assert code.locator("span").evaluate_all(COLOURS) >= 3


def test_errors_and_warnings_are_marked_at_their_line_as_one_types(player):
    player.visit()
    good = square("2xf32")
    mistakes = {
        "expected": good.replace("%x, %x", "%x %x"),
        "tensor<3xf32>": good.replace("%x : tensor<2xf32>", "%x : tensor<3xf32>"),
        "my.op": good.replace("arith.mulf %x, %x :", '"my.op"() : () ->'),
    }
    for cause, source in mistakes.items():
        player.write(source)
        expect(player.problems).to_contain_text(re.compile(f"Line 2:\\d+ error: .*{cause}"))
        expect(player.line(2).locator(".cm-lintRange-error")).not_to_have_count(0)
    player.press("Run")
    expect(player.failure).to_contain_text("does not compile")
    player.problems.get_by_role("button").first.click()
    expect(player.editor).to_be_focused()

    player.write(square("2xf64"))
    expect(player.problems).to_contain_text(re.compile("warning: .*f64"))
    expect(player.editor.locator(".cm-lintRange-warning")).not_to_have_count(0)
    expect(player.editor.locator(".cm-lintRange-error")).to_have_count(0)
    expect(player.failure).to_have_count(0)


def test_a_reply_for_older_text_is_dropped(player):
    player.visit()
    held = []
    player.page.route("**/api/compile", lambda route: held.append(route), times=1)
    player.write("this is no MLIR")
    wait_until(lambda: player.page.wait_for_timeout(20) or held)
    player.write(square("2xf32", "newer"))
    expect(player.function).to_have_value("newer")
    held[0].continue_()
    player.arguments.fill("2xf32=2 3")
    player.run("2xf32=4 9")
    expect(player.problems).to_be_empty()


def test_arguments_follow_the_signature_and_sizes_can_be_edited(player):
    player.start_with(square("?x2xf32") + square("3xf32", "other"))
    expect(player.function.locator("option")).to_have_text(["main", "other"])
    expect(player.arguments).to_have_value("4x2xf32=random")
    expect(player.page.locator(".description")).to_have_count(0)
    player.page.get_by_label("Size 0 of").fill("7")
    expect(player.arguments).to_have_value("7x2xf32=random")
    player.run("7x2xf32=[")
    assert len(set(player.result().ravel())) == 14

    player.function.select_option("other")
    expect(player.arguments).to_have_value("3xf32=random")
    player.function.select_option("main")
    expect(player.arguments).to_have_value("7x2xf32=random")


def test_a_wrong_argument_is_named_and_left_as_it_was_typed(player):
    player.start_with(square("2xf32"), "3xf32=1 2 3")
    player.press("Run")
    expect(player.failure).to_contain_text(re.compile("argument 1 .*expected 2xf32, but got 3xf32"))
    expect(player.arguments).to_have_value("3xf32=1 2 3")
    player.arguments.fill("1 2")
    player.run("2xf32=1 4")
    player.arguments.fill("3 4")
    expect(player.view).to_contain_text("from before your last change")


def test_sizes_are_bound_from_the_arguments_where_the_compiler_asks(player):
    player.start_with(
        """func.func @main(%x: tensor<?xcomplex<f32>>) -> tensor<?xcomplex<f32>> {
          %y = stablehlo.fft %x, type = FFT, length = [2]
            : (tensor<?xcomplex<f32>>) -> tensor<?xcomplex<f32>>
          return %y : tensor<?xcomplex<f32>>
        }""",
        "2xcomplex<f32>=3 0 1 0",
    )
    player.run("2xcomplex<f32>=")
    np.testing.assert_allclose(player.result(), [4, 2], atol=1e-6)
    assert player.compiles[-1]["input_types"] == ["2xcomplex<f32>"]


def test_markup_in_a_name_or_a_message_stays_text(player):
    markup = "<img src=x onerror=alert(1)>"
    player.start_with(square("2xf32", f'"{markup}"'), "2xf32=2")
    player.run("2xf32=4 4")
    expect(player.function).to_have_value(markup)
    player.arguments.fill(markup)
    player.press("Run")
    expect(player.failure).to_contain_text("<img src")
    expect(player.page.locator("img")).to_have_count(0)
