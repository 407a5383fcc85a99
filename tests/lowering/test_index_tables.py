import numpy as np
import pytest

from compiler_bridge import compile_mlir
from tests.lowering.snippets import check, function

GRID = np.indices((2, 3, 4))


def added(table):
    return f"%t = arith.constant dense<{table.tolist()}> : !a\n%r0 = arith.addi %a, %t : !a"


@pytest.mark.parametrize(
    ("table", "is_stored"),
    [
        (np.arange(9), False),
        (GRID[1].reshape(2, 12), False),
        ((7 - 5 * GRID[0] + 100 * GRID[2]).reshape(4, 6).astype(np.int32), False),
        (np.where(np.arange(24) == 23, 0, GRID[2].ravel()), True),
        (np.arange(10) % 4, True),
        (np.arange(8) * 2**29, True),
    ],
    ids=["arange", "coordinate", "strides", "last-differs", "partial-period", "past-a-word"],
)
def test_a_regular_table_is_computed_and_any_other_stored(run, table, is_stored):
    x = np.ones_like(table)
    assert bool(compile_mlir(function(added(table), [x], [x])).constants) == is_stored
    check(run, added(table), [x], [table + 1])
