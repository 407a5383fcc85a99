"""The visitor's own WGSL: it runs, is judged, and travels."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.page.player import Player, square

SQUARE = square("7xf32")


@pytest.fixture
def editing(player):
    player.start_with(SQUARE, "7xf32=3")
    player.show("WGSL")
    expect(player.page.get_by_label("Kernels")).to_contain_text("line 2")
    return player


def add_a_half(player):
    player.replace_in_kernel("] = y;", "] = y + 0.5f;")


def test_an_edit_runs_and_its_errors_have_their_lines(editing):
    player = editing
    line = player.replace_in_kernel("] = y;", "] = nowhere;")
    problems = player.page.locator("#kernel-problems")
    expect(problems).to_contain_text(re.compile(f"Line {line}:.*nowhere"))
    expect(player.view.locator(".cm-lintRange-error")).to_contain_text("nowhere")
    player.replace_in_kernel("nowhere", "y + 0.5f")
    expect(problems).to_be_empty()
    player.run("7xf32=9.5 ")
    expect(player.view).to_contain_text("with 1 edited kernel")

    player.show("WGSL")
    player.press("Revert")
    player.run("7xf32=9 ")
    player.show("WGSL")
    player.page.get_by_label("Kernel code").press("ControlOrMeta+z")
    player.run("7xf32=9.5 ")


def test_an_edit_is_compared_with_the_compilers_kernel(editing):
    player, contest = editing, editing.page.locator("#contest")
    player.replace_in_kernel("] = y;", "] = abs(y);")
    player.press("Compare with the compiler's")
    time = r"[\d.]+ [mµ]?s ±\d+%"
    expect(contest).to_contain_text(re.compile(f"still match.*compiler's {time} · yours {time}"))
    player.replace_in_kernel("abs(y)", "y + 0.5f")
    expect(contest).to_have_count(0)
    player.press("Compare with the compiler's")
    expect(contest).to_contain_text(re.compile("differ from.*largest error 0.5"))


def test_an_edit_outlasts_a_reload_and_a_change_of_its_kernel(editing):
    player = editing
    add_a_half(player)
    player.page.reload()
    player.write("// The lines move.\n" + SQUARE)
    player.run("7xf32=9.5 ")

    player.write(SQUARE.replace("mulf", "addf"))
    player.run("7xf32=6 ")
    player.show("WGSL")
    player.page.get_by_role("button", name="edit of an earlier kernel").click()
    expect(player.page.get_by_label("Kernel code")).to_contain_text("0.5f")
    with zipfile.ZipFile(player.download("Download").path()) as folder:
        [kept] = [name for name in folder.namelist() if name.startswith("unused-edits/")]
        assert b"0.5f" in folder.read(kept)
    player.write(SQUARE)
    player.run("7xf32=9.5 ")
    with zipfile.ZipFile(player.download("Download").path()) as folder:
        assert b"y + 0.5f" in folder.read("program.json")


def test_a_links_wgsl_runs_only_once_it_is_switched_on(editing, browser):
    add_a_half(editing)
    with Player(browser, editing.url) as friend:
        friend.visit(editing.share().removeprefix(f"{editing.url}/"))
        expect(friend.notices).to_contain_text("does not run until")
        friend.run("7xf32=9 ")
        friend.arguments.fill("7xf32=2")
        friend.page.reload()
        friend.run("7xf32=4 ")
        friend.show("WGSL")
        friend.page.get_by_label("Run this edit").check()
        friend.run("7xf32=4.5 ")
