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

from server.cli import export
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


def example_output(browser, host, folder, query=""):
    with browser.new_page() as page:
        page.goto(f"{host.url}/{folder.relative_to(host.folder)}/{query}")
        expect(page.locator("#outputs")).not_to_contain_text("Loading", timeout=60_000)
        return page.inner_text("#outputs")


def test_the_example_page_runs_alone_on_little_javascript(browser, host, folder):
    assert example_output(browser, host, folder) == "2xf32=3 5\n2xf32=6 10"
    assert sum(len(gzip.compress(path.read_bytes())) for path in folder.glob("*.js")) < 20_000


def test_damaged_files_are_named(browser, host, folder):
    [shard] = folder.glob("weights/*")
    shard.write_bytes(b"cut")
    assert example_output(browser, host, folder) == f"weights/{shard.name} has 3 bytes, not 32"
    write_folder(PROGRAM, folder)
    (folder / "kernels/0__b_.wgsl").unlink()
    assert "kernels/0__b_.wgsl could not be fetched" in example_output(
        browser, host, folder, "?edited"
    )


def test_a_kernel_in_a_file_of_its_own_can_be_edited(browser, host, folder):
    shader = folder / "kernels/0__b_.wgsl"
    shader.write_text(shader.read_text().replace("a[i] + b[i]", "a[i] * b[i]"))
    assert example_output(browser, host, folder, "?edited") == "2xf32=1 4\n2xf32=1 16"


def test_weights_span_shards_and_are_fetched_once(browser, host, folder, monkeypatch):
    monkeypatch.setattr(export, "SHARD_BYTES", 32)
    values = np.arange(21, dtype=np.float32)
    write_folder(programs.holding("f32", 21, resource="w"), folder, {"w": values.astype("f2")})
    script = """async (base) => {
      const [{ load }, steps] = [await import(`${base}/index.js`), []];
      const module = await load({ base, progress: (done, total) => steps.push([done, total]) });
      return [steps, [...(await module.run([]))[0].data]];
    }"""
    with browser.new_page() as page:
        page.goto(host.url)
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        for _ in range(2):
            steps, found = page.evaluate(script, f"/{folder.relative_to(host.folder)}")
            assert (steps, found) == ([[32, 84], [64, 84], [84, 84]], values.tolist())
    assert sum("/weights/" in url for url in fetched) == 3


APP = """import { load } from "%s";
const x = { shape: [2], dtype: "f32", data: new Float32Array([1, 1]) };
load().then((module) => module.run([x])).then(([y]) => y.data, String).then((text) => {
  document.body.innerHTML = `<p id="outputs">${text}</p>`;
});"""
BUNDLERS = {
    "vite": ["build", "--base=./"],
    "esbuild": ["main.js", "--bundle", "--outdir=dist", "--log-level=error"],
}


@pytest.mark.parametrize("place", ["./model/index.js", "mlir-webgpu-export"])
@pytest.mark.parametrize("bundler", BUNDLERS)
def test_a_bundler_takes_the_folder_as_it_is(browser, host, tmp_path, bundler, place):
    app = host.folder / tmp_path.name
    # Vite would put a small file into the code.
    large = {"dtype": "i8", "count": 9000, "data": bytes(9000), "resource": None}
    program = replace(PROGRAM, constants=[large, PROGRAM.constants[1]])
    write_folder(program, app / ("model" if "/" in place else f"node_modules/{place}"))
    (app / "main.js").write_text(APP % place)
    (app / "dist").mkdir()
    for page in (app / "index.html", app / "dist/index.html"):
        page.write_text('<!doctype html><script type="module" src="./main.js"></script>')
    subprocess.run([ROOT / "node_modules/.bin" / bundler, *BUNDLERS[bundler]], cwd=app, check=True)
    assert len(list(app.glob("dist/assets/*.bin"))) == (bundler == "vite")
    assert example_output(browser, host, app / "dist") == "3,5"


def test_the_pages_zip_holds_the_same_folder(page, folder):
    weightless = replace(PROGRAM, constants=[PROGRAM.constants[0], *programs.weighted().constants])
    script = """async (program) =>
      (await exportZip(program, { w: new Float32Array([1, 2]) })).toBase64()"""
    archive = zipfile.ZipFile(
        io.BytesIO(base64.b64decode(page.evaluate(script, weightless.to_json())))
    )
    zipped, written = {name: archive.read(name) for name in archive.namelist()}, contents(folder)
    assert json.loads(zipped.pop("program.json")) == json.loads(written.pop("program.json"))
    assert zipped.pop("embedded/0.js") and written.pop("embedded/0.js")
    assert zipped == written


def test_the_types_know_the_signature(folder):
    (folder / "use.mts").write_text("""
      import { load } from "./index.js";
      const module = await load();
      const [, last] = await module.run([{ shape: [2], dtype: "f32", data: new Float32Array(2) }]);
      last.data satisfies Float32Array;
      const [held] = await module.call([last]);
      (await module.run([held], { function: "main" }))[0].data satisfies Float32Array;
      // @ts-expect-error
      await module.run([{ shape: [2], dtype: "i32", data: new Int32Array(2) }]);
    """)
    command = [ROOT / "node_modules/.bin/tsc", "--noEmit", "--strict", "--target", "es2022"]
    subprocess.run([*command, "use.mts"], cwd=folder, check=True)


def test_an_export_replaces_an_earlier_one_and_nothing_else(folder, tmp_path):
    (folder / "notes.txt").write_text("mine")
    write_folder(programs.scaling(), folder)
    assert not list(folder.glob("weights/*"))
    assert [path.name for path in folder.glob("kernels/*")] == ["0_tested.wgsl"]
    assert (folder / "notes.txt").read_text() == "mine"
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match=r"index\.html is not from an export"):
        write_folder(PROGRAM, tmp_path)
    assert contents(tmp_path) == {"index.html": b"mine"}
