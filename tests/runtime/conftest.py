import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.hosts.static_host import StaticHost
from compiler_bridge import runtime
from compiler_bridge.runtime.device import default_device
from tests.browser_fixtures import ROOT
from tests.runtime.engines import Browser


@pytest.fixture(scope="session")
def host(page_bundle, tmp_path_factory):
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
def chromium_page(browser, host):
    with browser.new_page() as opened:
        opened.goto(host.url)
        yield opened


@pytest.fixture(scope="module")
def firefox_page(firefox, host):
    firefox.goto(host.url)
    return firefox


@pytest.fixture(params=["chromium", "firefox"])
def page(request):
    return request.getfixturevalue(f"{request.param}_page")


@pytest.fixture(params=["native", "chromium", "firefox"])
def engine(request, monkeypatch):
    """Has `load`, `to_device`, and `counts` of the buffers and bind groups made so far."""
    if request.param != "native":
        return Browser(request.getfixturevalue(f"{request.param}_page"))
    device, made = default_device(), []
    for name in (names := ("create_buffer", "create_bind_group")):
        monkeypatch.setattr(device, name, noting(made, name, getattr(device, name)))
    return SimpleNamespace(
        load=runtime.load,
        to_device=runtime.to_device,
        counts=lambda: list(map(made.count, names)),
    )


def noting(made, name, create):
    def noted(**descriptor):
        made.append(name)
        return create(**descriptor)

    return noted


@pytest.fixture
def load(engine):
    return engine.load
