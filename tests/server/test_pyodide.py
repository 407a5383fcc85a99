"""The compiler in the page's worker, spoken to directly."""

import gzip
import json
import os
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from benchmarks.hosts.programs import NEGATE, doubling, nested, ramp, weighted
from compiler_bridge import Limits, Program
from compiler_bridge.requests import answer
from compiler_bridge.runtime import load
from server.catalogue import read_samples
from server.resources import STATIC

# .ci/run names more files here, one a line, where it has exported programs at hand.
EXTRA_PROGRAMS = [Path(line) for line in os.environ.get("EXTRA_PROGRAMS", "").splitlines()]
REQUESTS = {
    **{
        name: {"source": sample["source"], "function": sample["function"]}
        for name, sample in read_samples().items()
        if "weights" not in sample
    },
    **{
        f"{path.parent.name}/{path.stem}": {"source": path.read_text("utf-8")}
        for path in EXTRA_PROGRAMS
    },
    "weights": {"source": weighted(4096, ramp(4096))},
    "options": {
        "source": read_samples()["fullyconnected"]["source"],
        "target": {"features": ["shader-f16", "subgroups"]},
        "opt_level": 0,
        "assume_finite": True,
        "stages": True,
    },
    "deepest": {"source": nested(Limits.max_depth - 4)},
}
START_WORKER = """() => new Promise((resolve, reject) => {
  const worker = new Worker("/static/dist/pyodide-worker.js", { type: "module" });
  const states = [];
  let pending = { reject };
  window.ask = (request) => new Promise((resolve, reject) => {
    pending = { resolve, reject };
    worker.postMessage(request);
  });
  worker.onerror = reject;
  worker.onmessage = ({ data }) => {
    if (data.reply) return pending.resolve(data.reply);
    states.push(data.state);
    if (data.state.phase === "failed") pending.reject(data.state.message);
    if (data.state.phase === "ready") resolve(states);
  };
})"""
NEGATE_TO_ABSOLUTE = """from xdsl.pattern_rewriter import RewritePattern
from compiler_bridge.ir.ops import Op

class NegateToAbsolute(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if op.name == "arith.negf":
            print("found", op.name)
            rewriter.replace(op, Op("math.absf", op.inputs, [op.result.type]))
"""


class Worker:
    def __init__(self, page):
        self.page = page
        self.states = page.evaluate(START_WORKER)

    def ask(self, request):
        return self.page.evaluate("request => ask(request)", json.dumps(request))

    def with_pattern(self, code, after="read"):
        return json.loads(self.ask({"source": NEGATE, "pattern": {"after": after, "code": code}}))


@pytest.fixture(scope="module")
def worker(browser, server_url, pyodide_pack):
    with browser.new_page() as page:
        page.goto(f"{server_url}/healthz")
        yield Worker(page)


def on_cpython(request):
    return json.dumps(answer(request, Limits()), separators=(",", ":"))


@pytest.mark.parametrize("name", REQUESTS)
def test_pyodide_and_cpython_give_the_same_bytes(worker, name):
    expected = on_cpython(REQUESTS[name])
    assert "program" in json.loads(expected)
    assert worker.ask(REQUESTS[name]) == expected


@pytest.mark.parametrize(
    "source", ["func.func @f(", doubling(50), nested(5000)], ids=["syntax", "ops", "depth"]
)
def test_pyodide_and_cpython_refuse_alike(worker, source):
    reply = worker.ask({"source": source})
    assert "program" not in json.loads(reply)
    assert reply == on_cpython({"source": source})


def test_progress_rises_towards_its_total(worker):
    downloads = [state for state in worker.states if state["phase"] == "downloading"]
    loaded = [state["loaded"] for state in downloads]
    assert len(loaded) > 1
    assert loaded == sorted(loaded)
    assert loaded[-1] < downloads[-1]["total"]


def test_the_download_is_small_and_holds_only_what_is_used(pyodide_pack):
    files = list(STATIC.glob("pyodide/dist/*"))
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 8_000_000
    with ZipFile(STATIC / "pyodide/dist/compiler.zip") as archive:
        names = archive.namelist()
    assert "xdsl/ir/core.pyc" in names
    unused = ("compiler_bridge/runtime/", "xdsl/dialects/llvm", "xdsl/backend/")
    assert not [name for name in names if name.endswith(".py") or name.startswith(unused)]


@pytest.mark.parametrize("after", ["read", "lower-to-core"])
def test_a_pattern_changes_the_results_of_that_compile_alone(worker, after):
    reply = worker.with_pattern(NEGATE_TO_ABSOLUTE, after)
    assert reply["pattern"] == {"output": "found arith.negf\n", "error": None}
    (result,) = load(Program.from_json(reply["program"]))(np.float32([1.5, -2]))
    assert result.tolist() == [1.5, 2]
    assert worker.ask({"source": NEGATE}) == on_cpython({"source": NEGATE})


@pytest.mark.parametrize(
    ("code", "cause", "line"),
    [
        (NEGATE_TO_ABSOLUTE.replace("if op", "if if op"), "SyntaxError", 6),
        (NEGATE_TO_ABSOLUTE.replace("op.inputs", "op.inptus"), "AttributeError", 8),
        (NEGATE_TO_ABSOLUTE.replace('print("found", op.name)', "raise SystemExit"), "Exit", 7),
        ("\nimport numpy", "numpy", 2),
        ("x = 1", "exactly one subclass", 1),
    ],
    ids=["syntax", "while matching", "exit", "import", "no pattern"],
)
def test_a_faulty_pattern_is_reported_at_its_own_line(worker, code, cause, line):
    reply = worker.with_pattern(code)
    assert "program" not in reply
    assert reply["diagnostics"]
    assert cause in reply["pattern"]["error"]["message"]
    assert reply["pattern"]["error"]["line"] == line
