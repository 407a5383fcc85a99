"""The plain build, the optimised build and NumPy agree on random programs.

For a longer search, set RANDOM_PROGRAMS to a number of programs.
"""

import os

import numpy as np
import pytest
from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from tests.lowering.snippets import assert_same
from tests.random_programs import RandomProgram


def assert_agrees_with_numpy(run, program):
    inputs = [x.array for x in program.inputs]
    for opt_level in (0, 1):
        outputs = run(repr(program), *inputs, opt_level=opt_level)
        assert_same(outputs, [x.array for x in program.outputs], rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("dynamic", [False, True])
@settings(
    max_examples=int(os.environ.get("RANDOM_PROGRAMS", "20")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(random=st.randoms(use_true_random=True))
def test_builds_agree_with_numpy(run, dynamic, random):
    with np.errstate(all="ignore"):
        program = RandomProgram(random, dynamic)
    note(repr(program))
    assert_agrees_with_numpy(run, program)
