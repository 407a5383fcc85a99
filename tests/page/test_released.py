"""What the first release stored still opens. It wrote the files of released/: never remake them."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.hosts.static_host import StaticHost
from compiler_bridge import Program
from compiler_bridge.runtime import load
from tests.browser_fixtures import ROOT

RELEASED = Path(__file__).with_name("released")
RESTORE = """async ({ localStorage: items, indexedDB: { version, key, ...stored } }) => {
  Object.assign(localStorage, items);
  const opening = indexedDB.open("mlir-webgpu", version);
  opening.onupgradeneeded = () => opening.result.createObjectStore("attachments");
  await new Promise((done) => (opening.onsuccess = done));
  const tensor = ([name, held]) => [name, { ...held, data: Float32Array.from(held.data) }];
  const blob = ([name, base64]) => [name, new Blob([Uint8Array.fromBase64(base64)])];
  const transaction = opening.result.transaction("attachments", "readwrite");
  const [files, expected] = [stored.files, stored.expected].map((all) => new Map(all.map(tensor)));
  const weights = new Map(stored.weights.map(blob));
  transaction.objectStore("attachments").put({ weights, files, expected }, key);
  await new Promise((done) => (transaction.oncomplete = done));
}"""
RUN = """async ([program, inputs]) => {
  const { load } = await import("/static/runtime.js");
  const module = await load(program);
  const tensor = (x) => ({ shape: [x.length], dtype: "f32", data: Float32Array.from(x) });
  return [...(await module.run(inputs.map(tensor)))[0].data];
}"""


def read(name):
    return json.loads((RELEASED / name).read_bytes())


def test_a_link_with_a_pattern(player):
    player.visit((RELEASED / "link.txt").read_text().strip())
    expect(player.page.get_by_label("Pattern", exact=True)).to_contain_text("TanhToSoftsign")
    player.run("65xf32=0 0 0")
    assert player.compiles[-1]["opt_level"] == 0


def test_a_draft_with_weights_files_and_expected_results(player):
    player.visit()
    player.page.evaluate(RESTORE, read("draft.json"))
    player.visit("")
    player.run("2xf32=3 6")
    expect(player.view).to_contain_text("Largest error against the .npz: 0.5")
    expect(player.notices).to_be_empty()


@pytest.mark.parametrize(
    ("name", "inputs", "result"),
    [("weights", [[1, 2]], [3, 6]), ("loop", [[0] * 300, [4] * 300], [12] * 300)],
)
def test_a_program_in_both_runtimes(player, name, inputs, result):
    program = read(f"{name}.program.json")
    assert load(Program.from_json(program))(*map(np.float32, inputs))[0].tolist() == result
    player.visit()
    assert player.page.evaluate(RUN, [program, inputs]) == result


def test_an_exported_folder_with_its_own_runtime_and_with_todays(player, tmp_path):
    with zipfile.ZipFile(RELEASED / "export.zip") as archive:
        archive.extractall(tmp_path)
    call = """async () => {
      const module = await (await import("./index.js")).load();
      const [y] = await module.run([{ shape: [2], dtype: "f32", data: Float32Array.of(1, 2) }]);
      return [...y.data];
    }"""
    with StaticHost(tmp_path) as host:
        for _ in range(2):
            player.page.goto(host.url)
            expect(player.outputs).to_contain_text("2xf32=")
            assert player.page.evaluate(call) == [3, 6]
            shutil.copy(ROOT / "static/runtime.js", tmp_path)
