import numpy as np
import pytest

X = np.arange(24, dtype=np.float32).reshape(2, 3, 4)


def test_views(gives):
    body = """
      %r = stablehlo.transpose %a, dims = [2, 0, 1] : ($a) -> $r
      %s = stablehlo.reshape %r : ($r) -> $s
      %t = stablehlo.slice %a [1:2, 0:3:2, 1:4:2] : ($a) -> $t
      %u = stablehlo.reverse %a, dims = [0, 2] : $a
      %v = stablehlo.broadcast_in_dim %t, dims = [1, 2, 0] : ($t) -> $v
      %w = stablehlo.broadcast %t, sizes = [2] : ($t) -> $w
      %x = stablehlo.concatenate %a, %u, dim = 1 : ($a, $a) -> $x
      %y = stablehlo.iota dim = 1 : $y"""
    turned, cut, flipped = X.transpose(2, 0, 1), X[1:2, ::2, 1::2], X[::-1, :, ::-1]
    spread = np.broadcast_to(cut.transpose(2, 0, 1), (2, 5, 2))
    expected = [turned, turned.reshape(6, 4), cut, flipped, spread, np.stack([cut, cut])]
    gives(body, [X], [*expected, np.hstack([X, flipped]), np.uint8([[0, 1, 2]] * 2)])


def test_pad_interleaves_and_cuts(gives):
    body = "%r = stablehlo.pad %a, %b, low = [-1], high = [2], interior = [1] : ($a, $b) -> $r"
    gives(body, [np.int32([1, 2, 3]), np.int32(9)], [np.int32([9, 2, 9, 3, 9, 9])])


def test_older_generic_syntax_has_dense_lists(gives):
    body = (
        '%r = "stablehlo.transpose"(%a) {permutation = dense<[1, 0]> : tensor<2xi64>} : ($a) -> $r'
    )
    gives(body, [X[0]], [X[0].T])


@pytest.mark.parametrize(
    ("start", "clamped"),
    [(np.int32(1), 1), (np.int8(-3), 0), (np.int64(2**32), 3), (np.uint32(2**32 - 1), 3)],
)
def test_dynamic_slices_clamp_their_start(gives, start, clamped):
    body = """%r = stablehlo.dynamic_slice %a, %b, sizes = [2] : ($a, $b) -> $r
              %s = stablehlo.dynamic_update_slice %a, %c, %b : ($a, $c, $b) -> $a"""
    x = np.float32([1, 2, 3, 4, 5])
    updated = x.copy()
    updated[clamped : clamped + 2] = 0
    gives(body, [x, start, np.float32([0, 0])], [x[clamped : clamped + 2], updated])


@pytest.mark.parametrize(
    ("body", "inputs", "outputs", "words"),
    [
        ("%r = stablehlo.reshape %a : ($a) -> $r", "6xf32", "4xf32", "do not fill"),
        ("%r = stablehlo.slice %a [2:7] : ($a) -> $r", "6xf32", "5xf32", "2:7:1 does not fit"),
        ("%r = stablehlo.iota dim = 0 : $r", "", "?xi32", "static shape"),
        ('%r = "stablehlo.reverse"(%a) : ($a) -> $r', "6xf32", "6xf32", "`dimensions` is missing"),
        (
            "%r = stablehlo.dynamic_slice %a, %b, sizes = [7] : ($a, $b) -> $r",
            "6xf32 i32",
            "7xf32",
            "size 7 does not fit",
        ),
        (
            "%r = stablehlo.dynamic_iota %a, dim = 0 : ($a) -> $r",
            "1xi32",
            "?xi32",
            "data",
        ),
    ],
)
def test_invalid_shapes_are_refused(refuses, body, inputs, outputs, words):
    refuses(body, inputs, outputs, words)
