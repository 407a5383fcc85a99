import numpy as np
import pytest

from tests.lowering.snippets import check, complaint, counting, function


def test_tensors_from_scalars(run):
    body = """
        %r0 = tensor.from_elements %a, %b, %b, %b, %a, %a : !r0
        %r1 = tensor.from_elements %b : !r1
        %r2 = tensor.splat %a[%c] : !r2
    """
    expected = [np.int8([[1, -2, -2], [-2, 1, 1]]), np.array(-2, np.int8), np.ones((2, 5), np.int8)]
    inputs = [np.int8(1), np.int8(-2), np.int64(5)]
    check(run, body, inputs, expected, c="index", r2="tensor<2x?xi8>")


def test_many_constant_elements_are_a_table(run, filecheck):
    body = "".join(f"%x{n} = arith.constant {n * n} : i32\n" for n in range(1, 13))
    body += f"%r0 = tensor.from_elements {', '.join(f'%x{n}' for n in range(1, 13))} : !r0"
    check(run, body, [], [counting(3, 4) ** 2])
    filecheck(function("// CHECK: core.constant\n" + body, [], [counting(3, 4)]), ["lower-to-core"])


@pytest.mark.parametrize("rows", [0, 3])
def test_generate_with_a_size_that_is_an_argument(run, rows):
    body = """
        %r0 = tensor.generate %a {
        ^bb0(%i: index, %j: index):
          %x = affine.apply affine_map<(i, j)[n] -> (i * 10 - j + n)>(%i, %j)[%a]
          tensor.yield %x : index
        } : !r0
    """
    i, j = np.indices((rows, 4))
    check(run, body, [np.int64(rows)], [i * 10 - j + rows], a="index", r0="tensor<?x4xindex>")


PAD = """
    %r0 = tensor.pad %a low[1, %b] high[2, 0] {
    ^bb0(%i: index, %j: index):
      %x = arith.subi %j, %i : index
      %y = arith.index_cast %x : index to i32
      tensor.yield %y : i32
    } : !a to !r0
"""
PAD_TYPES = {"a": "tensor<?x3xi32>", "b": "index", "r0": "tensor<?x?xi32>"}


@pytest.mark.parametrize("rows", [0, 2])
def test_padding_may_depend_on_its_place(run, rows):
    i, j = np.indices((rows + 3, 5), np.int32)
    expected = j - i
    expected[1 : 1 + rows, 2:] = counting(rows, 3)
    check(run, PAD, [counting(rows, 3), np.int64(2)], [expected], **PAD_TYPES)


def test_padding_is_a_selected_load(filecheck):
    checks = "// CHECK: core.load\n// CHECK: arith.select\n"
    source = function(checks + PAD, [counting(1), np.int64(2)], [counting(1)], **PAD_TYPES)
    filecheck(source, ["lower-to-core"])


def test_concatenating_many_parts_of_unknown_sizes(run):
    a, b = counting(2, 3), -counting(2, 1)
    names = "abbaababa"
    operands, types = (", ".join(sigil + name for name in names) for sigil in "%!")
    expected = np.concatenate([{"a": a, "b": b}[name] for name in names], 1)
    body = f"%r0 = tensor.concat dim(1) {operands} : ({types}) -> !r0"
    check(run, body, [a, b], [expected], a="tensor<?x?xi32>", r0="tensor<2x?xi32>")


def test_a_size_from_tensor_data_is_refused(refusal):
    body = "%n = tensor.extract %a[] : tensor<index>\n%r = tensor.empty(%n) : tensor<?xf32>"
    assert "data" in complaint(refusal, "%a: tensor<index>", body)


def test_a_negative_size_is_refused(refusal):
    body = "%n = arith.constant -1 : index\n%r = tensor.empty(%n) : tensor<?xf32>"
    assert "negative size" in complaint(refusal, "", body)
