import base64
import gzip
import io
import json
import subprocess
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from server.cli.export import write_folder
from tests.browser_fixtures import ROOT
from tests.runtime import programs

PROGRAM = programs.weighted(np.float32([1, 2]).tobytes())
PROGRAM.kernels[0]["name"] = "../<b>\u6f22\U0001f600"
PROGRAM.constants.insert(0, {"dtype": "i8", "count": 3, "data": b"odd", "resource": None})
PROGRAM.buffers[0]["constant"] = 1


@pytest.fixture
def folder(host, tmp_path):
    path = host.folder / tmp_path.name / "an export"
    write_folder(PROGRAM, path)
    return path


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def example_output(browser, host, folder):
    with browser.new_page() as page:
        page.goto(f"{host.url}/{folder.relative_to(host.folder)}/")
        expect(page.locator("#outputs")).not_to_contain_text("Loading", timeout=60_000)
        return page.inner_text("#outputs")


def test_the_example_page_runs_alone_on_little_javascript(browser, host, folder):
    assert example_output(browser, host, folder) == "2xf32=3 5\n2xf32=6 10"
    assert sum(len(gzip.compress(path.read_bytes())) for path in folder.glob("*.js")) < 20_000


def test_damaged_files_are_named(browser, host, folder):
    (folder / "weights.bin").write_bytes(b"cut")
    assert example_output(browser, host, folder) == "weights.bin has 3 bytes, not 11"
    (folder / "kernels/0__b_.wgsl").unlink()
    assert "kernels/0__b_.wgsl could not be fetched" in example_output(browser, host, folder)


def test_the_pages_zip_holds_the_same_folder(page, folder):
    weightless = replace(PROGRAM, constants=[PROGRAM.constants[0], *programs.weighted().constants])
    script = "program => exportZip(program, { w: new Float32Array([1, 2]) }).toBase64()"
    archive = zipfile.ZipFile(
        io.BytesIO(base64.b64decode(page.evaluate(script, weightless.to_json())))
    )
    zipped, written = {name: archive.read(name) for name in archive.namelist()}, contents(folder)
    assert json.loads(zipped.pop("program.json")) == json.loads(written.pop("program.json"))
    assert zipped == written


def test_the_types_know_the_signature(folder):
    (folder / "use.mts").write_text("""
      import { load } from "./index.js";
      const module = await load();
      const [, last] = await module.run([{ shape: [2], dtype: "f32", data: new Float32Array(2) }]);
      last.data satisfies Float32Array;
      // @ts-expect-error
      await module.run([{ shape: [2], dtype: "i32", data: new Int32Array(2) }]);
    """)
    command = [ROOT / "node_modules/.bin/tsc", "--noEmit", "--strict", "--target", "es2022"]
    subprocess.run([*command, "use.mts"], cwd=folder, check=True)


def test_an_export_replaces_an_earlier_one_and_nothing_else(folder, tmp_path):
    (folder / "notes.txt").write_text("mine")
    write_folder(programs.scaling(), folder)
    assert [path.name for path in folder.glob("kernels/*")] == ["0_tested.wgsl"]
    assert (folder / "notes.txt").read_text() == "mine"
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match=r"index\.html is not from an export"):
        write_folder(PROGRAM, tmp_path)
    assert contents(tmp_path) == {"index.html": b"mine"}
