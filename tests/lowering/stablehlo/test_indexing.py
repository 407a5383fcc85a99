import numpy as np
import pytest

TABLE = np.arange(20, dtype=np.float32).reshape(5, 4)
ROWS = """update_window_dims = [1], inserted_window_dims = [0],
          scatter_dims_to_operand_dims = [0], index_vector_dim = 1,"""


def gather(numbers, sizes):
    return f"""%r = "stablehlo.gather"(%a, %b) <{{dimension_numbers = #stablehlo.gather<{numbers}>,
                 slice_sizes = array<i64: {sizes}>}}> : ($a, $b) -> $r"""


def scatter(numbers, combine="stablehlo.add %x, %y"):
    return f"""%r = "stablehlo.scatter"(%a, %b, %c) ({{
                 ^bb0(%x: tensor<f32>, %y: tensor<f32>):
                   %z = {combine} : tensor<f32>
                   stablehlo.return %z : tensor<f32>
               }}) {{scatter_dimension_numbers = #stablehlo.scatter<{numbers}>}}
               : ($a, $b, $c) -> $r"""


@pytest.mark.parametrize(
    ("starts", "clamped"),
    [(np.int64([1, -2, 2**32]), [1, 0, 3]), (np.uint8([1, 0, 255]), [1, 0, 3])],
)
def test_gather_clamps_whole_slices(gives, starts, clamped):
    body = gather("offset_dims = [0, 2], start_index_map = [0], index_vector_dim = 1", "2, 3")
    gives(body, [TABLE, starts], [np.stack([TABLE[k : k + 2, :3] for k in clamped], 1)])


def test_gather_with_the_index_vector_first(gives):
    body = gather("collapsed_slice_dims = [0, 1], start_index_map = [1, 0]", "1, 1")
    starts = np.int32([[3, 0, 1], [4, 2, 0]])
    gives(body, [TABLE, starts], [TABLE[starts[1], starts[0]]])


def test_batched_gather(gives):
    numbers = """collapsed_slice_dims = [1], operand_batching_dims = [0],
                 start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 2"""
    starts = np.int32([[0, 1, 2, 3, 0], [3, 3, 1, 0, 2]])
    gives(gather(numbers, "1, 1"), [TABLE, starts], [np.take_along_axis(TABLE.T, starts, 0)])


def test_torch_index_select(gives):
    body = """%r = "stablehlo.torch_index_select"(%a, %b) {dim = 1 : i64, batch_dims = 1 : i64}
                : ($a, $b) -> $r"""
    index = np.int32([[0, 1], [2, 3], [3, 3], [1, 0], [2, 0]])
    gives(body, [TABLE, index], [np.take_along_axis(TABLE, index, 1)])


@pytest.mark.parametrize("starts", [np.int64([1, 2**32, 1, -1]), np.uint32([1, 5, 1, 2**32 - 1])])
def test_scatter_joins_repeats_and_drops_what_is_out_of_range(gives, whole, starts):
    updates, expected = whole(4, 4), TABLE.copy()
    expected[1] += updates[0] + updates[2]
    gives(scatter(ROWS), [TABLE, starts, updates], [expected])


def test_scatter_gives_the_combiner_the_old_value_first(gives, whole):
    starts, updates, expected = np.int32([2, 0] * 150), whole(300, 4), TABLE.copy()
    np.subtract.at(expected, starts, updates)
    gives(scatter(ROWS, "stablehlo.subtract %x, %y"), [TABLE, starts, updates], [expected])


def test_a_window_that_hangs_over_the_edge_lands_in_part(gives):
    body = scatter(
        "update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1"
    )
    inputs = np.zeros(4, np.float32), np.int32([-1, 3]), np.float32([[1, 2], [3, 4]])
    gives(body, inputs, [np.float32([2, 0, 0, 3])])


def test_batched_scatter(gives, whole):
    numbers = """inserted_window_dims = [1], input_batching_dims = [0], index_vector_dim = 2,
                 scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1]"""
    starts, updates, expected = abs(whole(5, 3, dtype=np.int32)) % 4, whole(5, 3), TABLE.copy()
    np.add.at(expected, (np.arange(5)[:, None], starts), updates)
    gives(scatter(numbers), [TABLE, starts, updates], [expected])


@pytest.mark.parametrize("is_filled", [False, True])
def test_one_update_for_each_row(gives, whole, is_filled):
    """As in the gradient of a cross entropy. The batch axes are in another order in the indices."""
    numbers = """update_window_dims = [1], inserted_window_dims = [1], index_vector_dim = 0,
                 input_batching_dims = [2, 0], scatter_indices_batching_dims = [1, 2],
                 scatter_dims_to_operand_dims = [1]"""
    table, updates = np.ones((20, 6, 30, 2), np.float32), whole(30, 2, 20)
    starts, expected = whole(1, 30, 20, dtype=np.int32) % 8 - 1, table.copy()
    for (_, row, sheet), start in np.ndenumerate(starts):
        if 0 <= start < 6:
            expected[sheet, start, row] += updates[row, :, sheet]
    body = scatter(numbers)
    if is_filled:
        body = "%ones = stablehlo.constant dense<1.0> : $a\n" + body.replace("(%a,", "(%ones,")
    gives(body, [table, starts, updates], [expected])


def test_scatter_overwrites_several_inputs(gives):
    body = """
      %r, %s = "stablehlo.scatter"(%a, %b, %c, %d, %e) ({
        ^bb0(%x: tensor<f32>, %i: tensor<i8>, %y: tensor<f32>, %j: tensor<i8>):
          stablehlo.return %y, %j : tensor<f32>, tensor<i8>
      }) {unique_indices = true, scatter_dimension_numbers = #stablehlo.scatter<
        inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
      : ($a, $b, $c, $d, $e) -> ($r, $s)"""
    inputs = np.float32([0] * 3), np.int8([0] * 3), np.int32([2, 0]), np.float32([1, 2])
    gives(body, [*inputs, np.int8([3, 4])], [np.float32([2, 0, 1]), np.int8([4, 0, 3])])


def test_invalid_dimension_numbers_are_refused(refuses):
    rows = "offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], "
    body = gather(rows + "index_vector_dim = 1", "1, 9")
    refuses(body, "5x4xf32 3xi32", "3x9xf32", "slice sizes [1, 9] do not fit")
    refuses(body, "5x4xf32 3xf32", "3x9xf32", "indices must be integers")
    refuses(body, "5x4xf32 3x2xi32", "3x9xf32", "expected 2 start index map")
    refuses(scatter(ROWS), "5x4xf32 3xi32 3x6xf32", "5x4xf32", "window of size 6")
    refuses(gather("offset_dim = [1]", "1"), "5xf32 3xi32", "3xf32", "one of offset_dims")
