"""`execute` runs a test twice: through naga on wgpu's adapter, and through Tint in Chromium.

`run_in_firefox` is a third engine, for the tests that ask for it.
"""

import base64
from pathlib import Path

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime.elements import HOST_DTYPES

RUNTIME = Path(__file__).resolve().parents[1] / "static/runtime.js"
LOAD_RUNTIME = """async text => {
  window.runtime = await import(URL.createObjectURL(new Blob([text], {type: "text/javascript"})));
  const adapter = await navigator.gpu.requestAdapter();
  const requiredFeatures = ["subgroups", "shader-f16"].filter((name) => adapter.features.has(name));
  window.device = await adapter.requestDevice({requiredFeatures});
}"""
RUN = """async ({program, inputs}) => {
  const module = await runtime.load(program, {device});
  const outputs = await module.run(inputs.map(({shape, dtype, array, bytes}) =>
    ({shape, dtype, data: new window[array](Uint8Array.fromBase64(bytes).buffer)})));
  module.destroy();
  return outputs.map(({shape, dtype, data}) => ({shape, dtype,
    bytes: new Uint8Array(data.buffer, data.byteOffset, data.byteLength).toBase64()}));
}"""
TYPED_ARRAYS = {
    "bool": "Uint8Array",
    "int64": "BigInt64Array",
    "uint64": "BigUint64Array",
    "complex64": "Float32Array",
    "complex128": "Float64Array",
}


def to_page(array, dtype):
    array = np.asarray(array, HOST_DTYPES[dtype])
    name = TYPED_ARRAYS.get(array.dtype.name, f"{array.dtype.name.title()}Array")
    data = base64.b64encode(array.tobytes()).decode()
    return {"shape": array.shape, "dtype": dtype, "array": name, "bytes": data}


def from_page(output):
    data = base64.b64decode(output["bytes"])
    return np.frombuffer(data, HOST_DTYPES[output["dtype"]]).reshape(output["shape"])


def runner(page, tmp_path_factory, runtime_text=None):
    blank = tmp_path_factory.mktemp("page") / "blank.html"
    blank.write_text("<!doctype html>")
    page.goto(blank.as_uri())
    page.evaluate(LOAD_RUNTIME, runtime_text or RUNTIME.read_text())

    def run(source, *arrays, **options):
        program = compile_mlir(source, **options).to_json()
        ports = zip(arrays, program["inputs"], strict=True)
        inputs = [to_page(array, port["dtype"]) for array, port in ports]
        return list(map(from_page, page.evaluate(RUN, {"program": program, "inputs": inputs})))

    return run


@pytest.fixture(scope="module")
def run_in_chromium(browser, page_bundle, tmp_path_factory):
    with browser.new_page() as page:
        yield runner(page, tmp_path_factory)


@pytest.fixture(scope="module")
def run_in_firefox(firefox, page_bundle, tmp_path_factory):
    return runner(firefox, tmp_path_factory)


@pytest.fixture(params=["wgpu", "chromium"])
def execute(request):
    return request.getfixturevalue("run" if request.param == "wgpu" else "run_in_chromium")


@pytest.fixture(params=["wgpu", "chromium", "firefox"])
def anywhere(request):
    return request.getfixturevalue("run" if request.param == "wgpu" else f"run_in_{request.param}")
