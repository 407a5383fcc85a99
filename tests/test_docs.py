import re

import pytest

from compiler_bridge.pipeline import PASS_NAMES
from docs import ops
from tests.browser_fixtures import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_table_of_ops_is_current():
    assert ops.PAGE.read_text("utf-8") == ops.page(), "run: python docs/ops.py"


def test_the_architecture_lists_the_passes_in_order():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = text.partition("## Passes")[2].partition("## Schedules")[0]
    assert re.findall(r"^\| `([a-z-]+)` \|", section, re.MULTILINE) == PASS_NAMES


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
