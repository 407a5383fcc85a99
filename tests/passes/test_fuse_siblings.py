import numpy as np
import pytest

from compiler_bridge import compile_mlir
from tests.kernels import arrays, assert_close, module


@pytest.mark.parametrize(
    ("shape", "axis"), [((300, 301), 0), ((300, 301), 1), ((70_001,), 0)], ids=str
)
def test_a_sum_and_a_maximum_read_their_input_once(execute, shape, axis):
    def build(f, x):
        squares = f.reduce("add", f.map("multiply", x, x), axis)
        return f.map("sqrt", squares), f.reduce("maximum", x, axis)

    source, [x] = module(build, shape), arrays(shape)
    program = compile_mlir(source)
    assert (
        sum(program.inputs[0]["buffer"] in command["buffers"] for command in program.commands) == 1
    )
    norm, largest = execute(source, x)
    assert_close(norm, np.linalg.norm(x, axis=axis))
    np.testing.assert_array_equal(largest, x.max(axis))


def test_a_reduction_that_needs_another_is_no_sibling(run):
    def build(f, x):
        largest = f.reduce("maximum", x, 0)
        return largest, f.reduce("add", f.map("subtract", x, f.broadcast(largest, [1], x.shape)), 0)

    [x] = arrays((300, 301))
    assert_close(run(module(build, x.shape), x)[1], (x - x.max(0)).sum(0))


def test_a_long_sum_that_is_written_twice_is_taken_once(execute):
    def build(f, x):
        first, second = (f.reduce("add", f.map("abs", x), 0) for _ in range(2))
        spread = f.map("subtract", x, f.broadcast(second, [], x.shape))
        return first, f.reduce("maximum", spread, 0), f.reduce("add", f.map("negate", x), 0)

    source, [x] = module(build, (20_000,)), arrays((20_000,))
    program = compile_mlir(source)
    assert (
        sum(
            "abs(" in program.kernels[c["kernel"]]["wgsl"]
            for c in program.commands
            if "kernel" in c
        )
        == 1
    )
    total, largest, negated = execute(source, x)
    assert_close(total, np.abs(x).sum())
    assert_close(largest, x.max() - np.abs(x).sum())
    assert_close(negated, -x.sum())
