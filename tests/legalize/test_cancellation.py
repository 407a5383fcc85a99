import numpy as np
import pytest

from tests.lowering.snippets import function

_VALUES = np.float32([0, 1, -3, 2**24, 2**-24, np.inf, -np.inf, np.nan])
A, B = (grid.ravel() for grid in np.meshgrid(_VALUES, _VALUES))
_FUNCTIONS = {"addf": np.add, "subf": np.subtract, "mulf": np.multiply, "negf": np.negative}


@pytest.mark.parametrize(
    "steps",
    [
        ["n negf a", "r0 addf a n"],
        ["n mulf a minus", "r0 addf n a"],
        ["s addf a b", "n negf a", "r0 addf s n"],
        ["s subf b a", "n negf a", "r0 subf s n"],
        ["s addf a b", "n negf s", "r0 addf b n"],
        ["s addf a b", "t addf b a", "r0 subf s t"],
        ["p mulf a b", "r0 subf p p"],
        ["p mulf a b", "q mulf b a", "n negf q", "r0 addf p n"],
    ],
    ids=", ".join,
)
def test_terms_that_cancel_keep_their_rounding_and_their_nan(execute, steps):
    values, lines = {"a": A, "b": B, "minus": -1}, ["%minus = arith.constant dense<-1.0> : !a"]
    for result, name, *operands in map(str.split, steps):
        with np.errstate(invalid="ignore"):
            values[result] = _FUNCTIONS[name](*(values[x] for x in operands))
        lines.append(f"%{result} = arith.{name} %{', %'.join(operands)} : !a")
    [actual] = execute(function("\n".join(lines), [A, B], [A]), A, B)
    np.testing.assert_array_equal(actual, values["r0"])
