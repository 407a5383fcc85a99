"""Every sample gives its expected results in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from server.catalogue import read_samples
from tests.page.player import Player
from tests.test_samples import SELF_CONTAINED, assert_as_expected

SAMPLES = read_samples()


@pytest.fixture(scope="module")
def browsing(browser, server_url):
    with Player(browser, server_url) as someone:
        someone.visit("")
        yield someone


def test_the_menu_lists_the_samples_by_name_in_groups(browsing):
    values = browsing.menu.locator("optgroup option").evaluate_all("all => all.map(o => o.value)")
    assert sorted(values) == sorted(SAMPLES)
    assert len(values) >= 24


@pytest.mark.parametrize("name", SELF_CONTAINED)
def test_results_are_as_expected(browsing, name):
    sample = SAMPLES[name]
    browsing.menu.select_option(name)
    browsing.press("Run")
    browsing.await_rest()
    assert browsing.failure.all_inner_texts() == []
    assert browsing.page.locator(".description").inner_text() == sample["description"].replace(
        "`", ""
    )
    results = browsing.view.locator(".tensor", has_not_text=re.compile(r"Print \d+, line"))
    expect(results).to_have_count(len(sample["expected"]))
    for index, entry in enumerate(sample["expected"]):
        assert_as_expected(browsing.result(index), entry)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("multiple_results", "2xf32=1.23 1.45\n2xf32=2.23 2.45"),
        ("multiple_results_rank0", "f32=1.23\nf32=2.23"),
    ],
)
def test_the_first_call_on_a_fresh_page_is_right(player, name, text):
    player.page.goto(f"{player.url}/?sample={name}")
    player.run("=")
    assert player.outputs.inner_text() == text
