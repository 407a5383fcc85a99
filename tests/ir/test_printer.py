import math

import pytest

from compiler_bridge.ir import literals
from compiler_bridge.ir.dense import Dense, representable
from compiler_bridge.ir.ops import walk
from compiler_bridge.ir.printer import print_module
from compiler_bridge.limits import Limits
from compiler_bridge.reader import read
from tests.reader.reading import read_attribute, structure
from tests.reader.spellings import NAMES, SPELLINGS

PROGRAM = """\
module {
  func.func private @"odd name"(f32) -> (f32, i1)
  func.func @main(%x: f32, %n: index) -> f32 {
    %tenth = arith.constant 0.1 : f32
    %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
    %0 = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> (f32) {
      %1 = arith.addf %sum, %tenth : f32
      scf.yield %1 : f32
    }
    %1 = arith.cmpf olt, %0, %x : f32
    %2 = arith.select %1, %0, %x : f32
    %3 = "my.op"(%2) {dims = [1, 2], kind = "WORD"} : (f32) -> f32
    return %3 : f32
  }
}
"""


def test_a_program_prints_as_it_is_written():
    assert print_module(read(PROGRAM, Limits())) == PROGRAM


@pytest.mark.parametrize("source", [custom for custom, _ in SPELLINGS], ids=NAMES)
def test_what_is_printed_reads_back_the_same(source):
    assert structure(print_module(read(source, Limits()))) == structure(source)


def test_values_with_one_name_are_told_apart():
    module = read(PROGRAM, Limits())
    for op in walk(module.body):
        for value in op.outputs:
            value._name = "x"
    assert structure(print_module(module)) == structure(PROGRAM)


@pytest.mark.parametrize(
    ("value", "dtype", "text"),
    [
        (-1.23, "f32", "-1.23"),
        (1e-7, "f32", "1.0e-07"),
        (3.4028234e38, "f32", "3.4028235e+38"),
        (0.1, "bf16", "0.1"),
        (1 / 3, "f64", "0.3333333333333333"),
        (-0.0, "f16", "-0.0"),
        (-math.inf, "f32", "0xFF800000"),
    ],
)
def test_floats_take_the_fewest_digits_that_read_back(value, dtype, text):
    assert literals.number(value, dtype) == text
    assert read_attribute(f"{text} : {dtype}") == representable(value, dtype)


def test_large_constants_are_left_out():
    assert literals.elements(Dense.of(range(1000), [1000], "i32")) == "dense_resource<__elided__>"
    assert literals.elements(Dense.of([7], [1000], "i32")) == "dense<7>"


def test_strings_stay_within_their_quotes():
    text = 'a"\n\\é'
    assert literals.string(text) == r'"a\22\0A\5C\C3\A9"'
    assert read_attribute(literals.string(text)) == text
