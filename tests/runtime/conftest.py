import functools
import subprocess
from pathlib import Path

import pytest

from compiler_bridge import runtime
from tests.browser_fixtures import ROOT
from tests.runtime.engines import BrowserModule
from tests.server.static_host import StaticHost


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """Serves the harness, and whatever else a test puts in `host.folder`."""
    folder = tmp_path_factory.mktemp("harness")
    bundle = [
        ROOT / "node_modules/.bin/esbuild",
        Path(__file__).with_name("harness.ts"),
        "--bundle",
    ]
    subprocess.run([*bundle, f"--outdir={folder}", "--log-level=warning"], check=True)
    (folder / "index.html").write_text('<!doctype html><script src="harness.js"></script>')
    with StaticHost(folder) as started:
        started.folder = folder
        yield started


@pytest.fixture(scope="module")
def page(browser, host):
    with browser.new_page() as opened:
        opened.goto(host.url)
        yield opened


@pytest.fixture(params=["native", "chromium"])
def load(request):
    if request.param == "native":
        return runtime.load
    return functools.partial(BrowserModule, request.getfixturevalue("page"))
