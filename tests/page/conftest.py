import pytest

from tests.page.player import Player


@pytest.fixture
def player(browser, server_url):
    with Player(browser, server_url) as someone:
        yield someone
