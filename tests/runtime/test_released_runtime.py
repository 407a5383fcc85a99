"""What the compiler writes by default still runs on the first release's runtime.js."""

import zipfile

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.values import parse_value
from tests.browser_fixtures import ROOT
from tests.engine_fixtures import runner
from tests.runtime.test_device_tensors import WRITE_ROW
from tests.test_samples import SAMPLES, assert_as_expected


@pytest.fixture(scope="module")
def run_released(browser, tmp_path_factory):
    with zipfile.ZipFile(ROOT / "tests/page/released/export.zip") as export:
        text = export.read("runtime.js").decode()
    with browser.new_page() as page:
        yield runner(page, tmp_path_factory, text)


@pytest.mark.parametrize(
    "name",
    [
        "collatz",
        "dynamic_softmax",
        "emulated_types",
        "jax_attention",
        "push_constants",
        "tosa_quantized",
    ],
)
def test_a_sample_is_right(run_released, name):
    sample = SAMPLES[name]
    arguments = map(parse_value, sample["arguments"])
    results = run_released(sample["source"], *arguments, function=sample["function"])
    for result, entry in zip(results, sample["expected"], strict=True):
        assert_as_expected(result, entry)


def test_a_donor_in_the_source_needs_no_newer_runtime(run_released):
    source, row = WRITE_ROW.replace("ATTRIBUTES", "{jax.buffer_donor = true}"), np.ones((1, 32))
    assert compile_mlir(source).inputs[0]["donated"]
    [cache] = run_released(source, np.zeros((64, 32)), row, 5)
    assert np.flatnonzero(cache.sum(1)).tolist() == [5]
