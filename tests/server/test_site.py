import json
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.hosts.programs import chain
from benchmarks.hosts.static_host import StaticHost
from server.catalogue import read_samples
from server.site import write_release, write_site
from tests.browser_fixtures import wait_until
from tests.server.visitor import PATIENCE_MS, Visitor

SUB_PATH = "some one/play.ground"


@pytest.fixture
def site(built_site, tmp_path):
    return shutil.copytree(built_site, tmp_path / SUB_PATH)


@pytest.fixture
def host(site, tmp_path):
    unknown = "application/octet-stream"
    with StaticHost(tmp_path, media_types={"wasm": unknown, "mjs": unknown}) as started:
        started.site_url = f"{started.url}/{SUB_PATH.replace(' ', '%20')}/"
        yield started


@pytest.fixture
def visitor(browser):
    with Visitor(browser) as someone:
        yield someone


def release_of(site):
    (release,) = [path for path in (site / "static").iterdir() if path.is_dir()]
    return release


def test_every_sample_is_precompiled(built_site):
    for name, sample in read_samples().items():
        reply = json.loads((release_of(built_site) / f"compiled/{name}.json").read_bytes())
        assert reply["program"]["function"] == sample["function"]


def test_an_edit_compiles_and_runs_online_and_then_with_no_network(host, visitor):
    visitor.open(host.site_url)
    visitor.run_an_edit(3)
    visitor.await_offline_copy()
    host.stop()
    visitor.context.set_offline(True)

    visitor.open(host.site_url + "index.html")
    visitor.run_an_edit(5)
    visitor.page.get_by_label("Sample").select_option("multiple_results")
    expect(visitor.editor).to_contain_text("2xf32", timeout=PATIENCE_MS)
    visitor.run("2xf32=1.23 1.45")
    assert [url for url in visitor.requests if not url.startswith(host.site_url)] == []


def test_a_sample_runs_without_pyodide_and_a_failed_download_can_be_retried(site, host, visitor):
    interpreter = release_of(site) / "pyodide/dist/pyodide.asm.wasm"
    hidden = interpreter.rename(site / "hidden")
    visitor.open(host.site_url)
    visitor.run("f32=1.23")
    visitor.write(chain(1))
    expect(visitor.page.get_by_text("could not be downloaded").first).to_be_visible(
        timeout=PATIENCE_MS
    )
    hidden.rename(interpreter)
    visitor.run_an_edit(3)


def test_a_new_release_replaces_the_stored_one(site, host, visitor):
    old = release_of(site)
    visitor.open(host.site_url)
    visitor.await_offline_copy()
    assert visitor.stored_releases() == [old.name]

    paths = [path for path in old.rglob("*") if path.is_file()]
    files = {path.relative_to(old).as_posix(): path.read_bytes() for path in paths}
    files["dist/main.js"] += b"\nwindow.newRelease = true;"
    write_release(site, files)
    visitor.open(host.site_url)
    assert visitor.page.evaluate("window.newRelease")
    wait_until(lambda: visitor.stored_releases() == [release_of(site).name])

    host.stop()
    visitor.open(host.site_url)
    assert visitor.page.evaluate("window.newRelease")
    visitor.run("f32=1.23")


def test_writing_a_release_leaves_other_files_alone(site):
    (site / "CNAME").write_text("kept")
    (site / "static/0123456789ab").mkdir()
    write_release(site, {"runtime.js": b"", "dist/service-worker.js": b""})
    assert (site / "CNAME").read_text() == "kept"
    assert (site / "static/0123456789ab").is_dir()


def test_another_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match="another page"):
        write_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"
