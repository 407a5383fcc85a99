import itertools
import operator

from hypothesis import given, settings
from hypothesis import strategies as st

from compiler_bridge.ir.index import (
    Var,
    bounds,
    delinearize,
    linearize,
    maximum,
    minimum,
    never_negative,
    recombine,
    substitute,
)

SIZE = Var("n", 1, 4)
VARS = [Var.below("i", 6), Var.below("j", 4), Var.below("k", SIZE.expr), SIZE]
POINTS = [p for p in itertools.product(range(6), range(4), range(4), range(1, 5)) if p[2] < p[3]]
BINARY = [
    *((function, function) for function in (operator.add, operator.sub, operator.mul)),
    (minimum, min),
    (maximum, max),
]
DIVISIONS = [(function, function) for function in (operator.floordiv, operator.mod)]

DIVISORS = st.sampled_from([2, 3, 4, 6, 12, -2, SIZE])
TREES = st.recursive(
    st.sampled_from(VARS) | st.integers(-13, 13),
    lambda inner: (
        st.tuples(st.sampled_from(BINARY), inner, inner)
        | st.tuples(st.sampled_from(DIVISIONS), inner, DIVISORS)
    ),
    max_leaves=8,
)


def evaluate(tree, values, side):
    if isinstance(tree, tuple):
        return tree[0][side](evaluate(tree[1], values, side), evaluate(tree[2], values, side))
    return values.get(tree, tree)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TREES)
def test_simplified_expressions_keep_their_values_and_bounds(tree):
    index = recombine(evaluate(tree, {var: var.expr for var in VARS}, 0))
    for point in POINTS[::7]:
        values = dict(zip(VARS, point, strict=True))
        expected = evaluate(tree, values, 1)
        assert substitute(index, values) == expected
        assert bounds(index)[0] <= expected <= bounds(index)[1]
        assert expected >= 0 or not never_negative(index)


def test_a_reshape_and_its_inverse_cancel():
    flat, shape = Var.below("i", 60 * SIZE.expr).expr, [3, SIZE.expr, 4, 5]
    assert linearize(delinearize(flat, shape), shape) == flat
