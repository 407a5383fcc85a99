import numpy as np
import pytest

from tests.lowering.tosa.programs import integers, normal, single_op

X = normal(2, 3, 4)


def test_a_tile_is_one_load(filecheck):
    checks = """
        // CHECK: core.load {{.*}} mod 3
        // CHECK-NEXT: core.yield
    """
    filecheck(single_op("tile", [normal(3), [2]], [normal(6)]) + checks, ["lower-to-core"])


@pytest.mark.parametrize(
    ("name", "shapes", "older", "wanted"),
    [
        ("reshape", [[4, -1]], "new_shape([4, -1])", X.reshape(4, 6)),
        ("slice", [[1, 0, 1], [1, -1, 2]], "start([1, 0, 1]) size([1, 3, 2])", X[1:, :, 1:3]),
        ("tile", [[1, 2, 3]], "{multiples = array<i64: 1, 2, 3>}", np.tile(X, (1, 2, 3))),
        ("transpose", [[2, 0, 1]], "{perms = array<i32: 2, 0, 1>}", X.transpose(2, 0, 1)),
    ],
)
def test_parameters_as_operands_and_as_attributes(check, name, shapes, older, wanted):
    check(name, [X, *shapes], wanted)
    check(name, [X], wanted, attributes=older)


def test_concat_reverse_and_identity(check):
    check("concat", [X, X[:, :1]], np.concatenate([X, X[:, :1]], 1), attributes="axis(1)")
    check("reverse", [X], X[:, :, ::-1], attributes="axis(2)")
    check("identity", [X], X)


def test_pad(check):
    x, edges = integers(np.int8, 2, 3), [1, 0, 2, 1]
    wanted = np.pad(x, [(1, 0), (2, 1)], constant_values=-7)
    check("pad", [x, edges, np.int8([-7])], wanted)
    older = "{quantization_info = #tosa.pad_quant<input_zp = -7>}"
    check("pad", [x, edges], wanted, attributes=older)


def test_gather_and_scatter_move_rows(check):
    indices, batch = np.int32([[1, 0], [0, 1]]), np.arange(2)[:, None]
    check("gather", [X, indices], X[batch, indices])
    check("row_gather", [X, indices, (2, "i32")], X[batch, [[1, 2, 0, 1], [0, 1, 1, 2]]])
    rows, wanted = normal(2, 2, 4), X.copy()
    wanted[batch, indices + 1] = rows
    check("scatter", [X, indices + 1, rows], wanted)


def test_a_slice_past_the_end_is_refused(refusal):
    [error] = refusal(single_op("slice", [X, [0, 2, 0], [2, 3, 4]], [X]))
    assert "must lie inside axis 1" in error.message
