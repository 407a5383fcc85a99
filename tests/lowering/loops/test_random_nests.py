"""A loop is never made parallel wrongly: random nests give what they give when run in order.

`python -m tests.lowering.loops.test_random_nests FIRST COUNT` tries other seeds.
"""

import sys

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.lowering.loops.random_nests import Nest


def compare(seed, opt_level=1):
    nest = Nest(seed)
    with np.errstate(over="ignore"):
        expected, printed = nest.evaluate()
    with load(compile_mlir(nest.source, opt_level=opt_level)) as module:
        for actual, wanted in zip(module(*nest.inputs()), expected, strict=True):
            np.testing.assert_array_equal(actual, wanted, nest.source)
        assert module.printed == printed, nest.source


@pytest.mark.parametrize("seed", range(80))
def test_a_nest_gives_what_it_gives_in_order(seed):
    compare(seed)


@pytest.mark.parametrize("seed", range(80, 88))
def test_bounds_checks_leave_a_right_nest_alone(seed):
    compare(seed, opt_level=0)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for number in range(first, first + count):
        print(number, flush=True)
        compare(number)
