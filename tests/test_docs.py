import re

import numpy as np
import pytest

from compiler_bridge.pipeline import PASS_NAMES
from docs import ir, ops, passes_traced
from tests.browser_fixtures import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("writer", [ir, ops, passes_traced], ids=lambda writer: writer.__name__)
def test_a_generated_page_is_current(writer):
    assert writer.PAGE.read_text("utf-8") == writer.page(), f"run: python {writer.__file__}"


def test_the_example_of_ir_gives_what_the_page_says(run):
    assert run(ir.EXAMPLE, np.float32([1, 2, 3]))[0].tolist() == [6, 4, 2]


def test_the_architecture_lists_the_passes_in_order():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = text.partition("## Passes")[2].partition("## Control flow")[0]
    assert re.findall(r"^\| `([a-z-]+)` \|", section, re.MULTILINE) == PASS_NAMES


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
