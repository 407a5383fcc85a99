"""run and bench."""

import json

import numpy as np
import pytest

from tests.cli.sources import ASSERTING, MATMUL, SCALE, WEIGHTLESS, WEIGHTS

INPUTS = ["--input", "2xf32=1,-2.5", "--input", "-2e0"]


def test_run_prints_each_result(cli):
    assert cli("run", SCALE, *INPUTS) == (0, "2xf32=-2 5\nf32=2\n", "")
    assert cli("run", WEIGHTLESS + WEIGHTS, "--input=10").out == "2xf32=11 12\n"


def test_run_chooses_among_functions(cli):
    two = SCALE + ASSERTING.replace("main", "other")
    assert cli("run", two, "--function", "other", "--input=true").out == "i1=1\n"
    for flags in ([], ["--function", "absent"]):
        status, _, err = cli("run", two, *flags)
        assert status == 1 and "scale" in err and "other" in err


def test_run_reads_and_writes_npy(cli):
    np.save("x.npy", np.float32([1, 2, 3]))
    outcome = cli("run", SCALE, "--input=@x.npy", "--input=2", "--output=@y.npy")
    assert outcome == (0, "f32=2\n", "")
    np.testing.assert_array_equal(np.load("y.npy"), np.float32([2, 4, 6]), strict=True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["2xf32=-2.00001 5"], ""),
        (
            ["2xf32=-2 5.1"],
            "result 1: 1 of 2 elements differ from --expected_output; element 1 is 5,",
        ),
        (["2xf32=-2 5.1", "--atol=0.2"], ""),
        (["2xf32=nan"], "2 of 2 elements differ"),
        (["3xf32=1"], "expected 2xf32, but got 3xf32"),
    ],
)
def test_expected_output(cli, flags, message):
    status, _, err = cli("run", SCALE, *INPUTS, "--expected_output", *flags, "--expected_output=2")
    assert status == bool(message) and message in err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "@scale takes 2 arguments (?xf32, f32), but got 0"),
        (["--input=2xi32=1", "--input=1"], "): expected ?xf32, but got 2xi32"),
        ([*INPUTS, "--expected_output=1"], "@scale gives 2 results, but got 1 --expected_output"),
        ([*INPUTS, "--output=y.npy"], "--output takes @NAME.npy"),
    ],
)
def test_wrong_flags_are_explained(cli, flags, message):
    status, out, err = cli("run", SCALE, *flags)
    assert (status, out) == (1, "") and err.startswith("m.mlir: error: ") and message in err


def test_a_failed_assertion_points_at_its_line(cli):
    lines = ["m.mlir:2:3: error: assertion failed: not ok", '  cf.assert %ok, "not ok"', "  ^\n"]
    assert cli("run", ASSERTING, "--input=false") == (1, "", "\n".join(lines))


def test_bench_makes_up_its_inputs(cli):
    report = json.loads(cli("bench", MATMUL, "--json").out)
    assert report["adapter"] and report["gpu_us"] > 0 and report["wall_us"] > 0
    (dispatch,) = report["dispatches"]
    assert (dispatch["line"], dispatch["runs"]) == (2, 1)
    assert dispatch["gflops"] > 0 and dispatch["gbps"] > 0


def test_bench_needs_open_sizes_to_be_given(cli):
    assert "write its sizes" in cli("bench", SCALE).err
    assert "GFLOP/s" in cli("bench", SCALE, "--input=5xf32=random").out
