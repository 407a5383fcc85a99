"""The bytes and the time to the first in-browser compile: `python -m benchmarks.browser_start`.

The time is beside that of starting Pyodide as npm ships it, in a worker of the same Chromium.
"""

import gzip
import json
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.hosts.chromium import QUIET_FLAGS, assemble, chromium_path
from benchmarks.hosts.static_host import StaticHost
from server.catalogue import read_samples
from server.resources import ROOT, STATIC

ROUNDS = 7
BARE_WORKER = """
import { loadPyodide } from "./npm/pyodide.mjs";
(await loadPyodide()).runPython("1");
postMessage({ reply: "{}" });
"""
TIME_TO_REPLY = """([script, request]) => new Promise((resolve, reject) => {
  const start = performance.now();
  const worker = new Worker(script, { type: "module" });
  worker.onerror = reject;
  worker.onmessage = ({ data }) => {
    if (data.state?.phase === "failed") reject(data.state.message);
    if (data.state?.phase === "ready") worker.postMessage(request);
    if (!data.reply) return;
    worker.terminate();
    const { diagnostics } = JSON.parse(data.reply);
    if (diagnostics?.length) reject(diagnostics[0].message);
    resolve(performance.now() - start);
  };
})"""


def milliseconds(page: Page, script: str, request: str) -> float:
    page.reload()
    return float(page.evaluate(TIME_TO_REPLY, [script, request]))


def print_times(folder: Path) -> None:
    sample = read_samples()["fullyconnected"]
    request = json.dumps({"source": sample["source"], "function": sample["function"]})
    scripts = ("bare.js", "dist/pyodide-worker.js")
    with StaticHost(folder, "max-age=3600") as host, sync_playwright() as playwright:
        # Only a profile on disk has an HTTP cache that holds files this large.
        context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=chromium_path(), args=QUIET_FLAGS
        )
        page = context.new_page()
        page.goto(host.url)
        cold, *warm = [
            [milliseconds(page, script, request) for script in scripts] for _ in range(1 + ROUNDS)
        ]
        context.close()
    medians = [statistics.median(times) for times in zip(*warm, strict=True)]
    for name, (bare, ours) in (("empty cache", cold), (f"warm, median of {ROUNDS}", medians)):
        print(
            f"{name}: first compile {ours:.0f} ms, bare Pyodide {bare:.0f} ms, {ours / bare:.2f}x"
        )


def main() -> None:
    assemble("page")
    assemble("pyodide")
    files = [STATIC / "dist/pyodide-worker.js", *sorted(STATIC.glob("pyodide/dist/*"))]
    sizes = {path.name: len(gzip.compress(path.read_bytes(), 6)) for path in files}
    for name, size in {**sizes, "total, gzipped": sum(sizes.values())}.items():
        print(f"{name:20}{size / 1e6:6.2f} MB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(STATIC / "dist", folder / "dist")
        shutil.copytree(STATIC / "pyodide/dist", folder / "pyodide/dist")
        shutil.copytree(ROOT / "node_modules/pyodide", folder / "npm")
        (folder / "bare.js").write_text(BARE_WORKER)
        print_times(folder)


if __name__ == "__main__":
    main()
