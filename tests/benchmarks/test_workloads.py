import json
from xml.etree import ElementTree

import numpy as np
import pytest

from benchmarks import __main__ as suite
from benchmarks import references, report, stablehlo
from benchmarks.peers import Timing
from benchmarks.workloads import CORE, SHAPES


@pytest.mark.parametrize("workload", CORE + SHAPES, ids=lambda workload: workload.name)
def test_each_program_computes_its_reference(run, workload):
    small = workload.small()
    (result,) = run(stablehlo.source(small), *small.inputs())
    assert references.error(result, references.expected(small)) < references.TOLERANCE


def test_a_wrong_result_earns_no_time():
    wanted = np.ones(1000)
    wrong = [Timing("off", 1, np.r_[wanted[1:], last], "") for last in (1.001, np.nan)]
    assert "wrong result" in suite.judged(wrong, wanted)["failure"]
    assert suite.judged([*wrong, Timing("right", 9, wanted, "")], wanted)["microseconds"] == 9


def test_the_table_and_the_chart():
    results = {
        "conv": {"wgpu": {"microseconds": 50}, "ort": {"microseconds": 400}, "pytorch": {}},
        "sum": {"wgpu": {"microseconds": 2}, "ort": {"microseconds": 4}},
    }
    assert report.table(results).splitlines()[2:] == [
        "| `conv` | 50.0 | 400 | none | 8.00 |  |",
        "| `sum` | 2.0 | 4.0 | none | 2.00 |  |",
        "| **Geometric mean, core** |  |  |  | **4.00** |  |",
    ]
    bars = ElementTree.fromstring(report.chart(results)).findall("{*}rect")[-4:]
    assert [bar.get("width") for bar in bars] == ["520", "65", "520", "260"]


def test_a_dry_run(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["", "sum", "--small", "--peer=wgpu", "-o", str(tmp_path)])
    assert suite.main() == 0
    assert json.loads((tmp_path / "results.json").read_text())["sum"]["wgpu"]["microseconds"] > 0
    assert "| `sum` |" in capsys.readouterr().out
