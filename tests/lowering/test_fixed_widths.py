"""Sizes and counters are worked out as expressions, which must agree with integers that wrap."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compiler_bridge import CompileError, compile_mlir
from compiler_bridge.runtime import load
from compiler_bridge.runtime.errors import ArgumentError
from tests.lowering.snippets import check


def signed(x, bits):
    return (x + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def toward_zero(a, b):
    return abs(a) // b * (-1 if a < 0 else 1)


# Each takes two signed numbers and 2^bits.
BINARY = {
    "addi": lambda a, b, m: a + b,
    "subi": lambda a, b, m: a - b,
    "muli": lambda a, b, m: a * b,
    "andi": lambda a, b, m: a & b,
    "minsi": lambda a, b, m: min(a, b),
    "maxsi": lambda a, b, m: max(a, b),
    "minui": lambda a, b, m: min(a % m, b % m),
    "maxui": lambda a, b, m: max(a % m, b % m),
}
BY_CONSTANT = {
    "divsi": lambda a, b, m: toward_zero(a, b),
    "remsi": lambda a, b, m: a - b * toward_zero(a, b),
    "divui": lambda a, b, m: a % m // b,
    "remui": lambda a, b, m: a % m % b,
    "floordivsi": lambda a, b, m: a // b,
    "ceildivsi": lambda a, b, m: -(-a // b),
    "shli": lambda a, b, m: a << b,
    "shrsi": lambda a, b, m: a >> b,
    "shrui": lambda a, b, m: a % m >> b,
}
CONSTANTS = st.sampled_from([-5, -1, 1, 3, 255, 65537, 1103515245, 2**31 - 1, -(2**31)])
STEPS = st.lists(
    st.tuples(st.sampled_from(sorted(BINARY)), CONSTANTS | st.just("start"))
    | st.tuples(st.sampled_from(sorted(BY_CONSTANT)), st.sampled_from([1, 3, 7, 20, 30]))
    | st.tuples(st.sampled_from(["extsi", "extui", "ult", "slt"]), CONSTANTS),
    min_size=2,
    max_size=5,
)


def program(steps, bits):
    """Lines that make %end from %v0, and the same as a function of Python's integers."""
    lines, width = [], bits
    for k, (name, operand) in enumerate(steps):
        old, new, type = f"%v{k}", f"%v{k + 1}", f"i{width}"
        if name in ("extsi", "extui"):
            cast, width = (name, 64) if width == 32 else ("trunci", 32)
            lines.append(f"{new} = arith.{cast} {old} : {type} to i{width}")
            continue
        source = (
            f"index_cast %s : index to {type}"
            if operand == "start"
            else f"constant {operand} : {type}"
        )
        lines.append(f"%c{k} = arith.{source}")
        if name in ("ult", "slt"):
            lines.append(f"%p{k} = arith.cmpi {name}, {old}, %c{k} : {type}")
            lines.append(f"{new} = arith.select %p{k}, {old}, %c{k} : {type}")
        else:
            lines.append(f"{new} = arith.{name} {old}, %c{k} : {type}")
    lines.insert(0, f"%v0 = arith.index_cast %s : index to i{bits}")
    lines.append(f"%end = arith.index_cast %v{len(steps)} : i{width} to index")

    def evaluate(start):
        x, width = start, bits
        for name, operand in steps:
            if name in ("extsi", "extui"):
                x, width = x % 2**32 if name == "extui" else x, 96 - width
            else:
                apply = (BINARY | BY_CONSTANT)[{"ult": "minui", "slt": "minsi"}.get(name, name)]
                x = apply(x, start if operand == "start" else operand, 2**width)
            x = signed(x, width)
        return x

    return "\n".join(lines), evaluate


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(STEPS, st.sampled_from([32, 64]))
def test_indices_and_open_sizes_wrap_as_the_source_says(steps, bits):
    lines, evaluate = program(steps, bits)
    source = f"""func.func @main(%x: tensor<?xi32>) -> (tensor<9xindex>, i32, i32) {{
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %three = arith.constant 3 : index
      %each = tensor.generate {{
      ^bb0(%s: index):
        {lines}
        tensor.yield %end : index
      }} : tensor<9xindex>
      %s = tensor.dim %x, %zero : tensor<?xi32>
      {lines}
      %place = arith.remui %end, %three : index
      %picked = tensor.extract %x[%place] : tensor<?xi32>
      %turns = scf.for %i = %zero to %place step %one iter_args(%a = %picked) -> (i32) {{
        %b = arith.addi %a, %a : i32
        scf.yield %b : i32
      }}
      return %each, %picked, %turns : tensor<9xindex>, i32, i32
    }}"""
    module = load(compile_mlir(source))
    for size in (3, 4, 70_001):
        each, picked, turns = module(np.arange(1, size + 1, dtype=np.int32))
        place = evaluate(size) % 2**64 % 3
        assert each.tolist() == [evaluate(k) for k in range(9)]
        assert (picked, turns) == (place + 1, (place + 1) << place)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(STEPS, st.sampled_from([32, 64]))
def test_a_shape_is_right_or_its_call_is_rejected(steps, bits):
    lines, evaluate = program(steps, bits)
    source = f"""func.func @main(%x: tensor<?xi32>) -> tensor<?xindex> {{
      %zero = arith.constant 0 : index
      %five = arith.constant 5 : index
      %s = tensor.dim %x, %zero : tensor<?xi32>
      {lines}
      %size = arith.remui %end, %five : index
      %r = tensor.splat %size[%size] : tensor<?xindex>
      return %r : tensor<?xindex>
    }}"""
    try:
        module = load(compile_mlir(source))
    except CompileError as error:
        assert "a size here depends" in str(error)
        return
    for size in (1, 3, 70_001):
        expected = evaluate(size) % 2**64 % 5
        try:
            assert module(np.zeros(size, np.int32))[0].tolist() == [expected] * expected
        except ArgumentError as error:
            assert "overflows" in str(error)


def test_a_mask_of_31_bits(run):
    body = """%i = stablehlo.iota dim = 0 : !r0
    %one = stablehlo.constant dense<1> : !r0
    %mask = stablehlo.constant dense<2147483647> : !r0
    %less = stablehlo.subtract %i, %one : !r0
    %r0 = stablehlo.and %less, %mask : !r0"""
    check(run, body, [], [np.int32([2**31 - 1, 0, 1])])


def test_a_slice_starts_where_a_size_wraps_to(run):
    body = """%n = stablehlo.get_dimension_size %a, dim = 0 : (!a) -> tensor<i32>
    %k = stablehlo.constant dense<1103515245> : tensor<i32>
    %three = stablehlo.constant dense<3> : tensor<i32>
    %wrapped = stablehlo.multiply %n, %k : tensor<i32>
    %rest = stablehlo.remainder %wrapped, %three : tensor<i32>
    %raised = stablehlo.add %rest, %three : tensor<i32>
    %start = stablehlo.remainder %raised, %three : tensor<i32>
    %r0 = stablehlo.dynamic_slice %a, %start, sizes = [1] : (!a, tensor<i32>) -> !r0"""
    check(run, body, [np.float32([10, 11, 12])], [np.float32([12])], a="tensor<?xf32>")


@pytest.mark.parametrize(
    ("counter", "compared", "start", "step", "predicate", "bound", "turns"),
    [
        ("i64", "i32", 2**32, 1, "LT", 3, 3),
        ("i32", "i32", 2**31 - 3, 1, "GT", 0, 3),
        ("i32", "i32", 2**31 - 2, 2**30, "GE", 5, 1),
        ("ui32", "ui32", 2**31 - 1, 1, "LT", 2**31 + 2, 3),
        ("ui32", "i64", 2**32 - 1, -1, "GT", 2**32 - 5, 4),
        ("i32", "i32", -(2**31) + 1, -1, "LT", 0, 2),
    ],
)
def test_a_counter_wraps(run, counter, compared, start, step, predicate, bound, turns):
    body = f"""%start = stablehlo.constant dense<{start}> : !i
    %end, %r0 = stablehlo.while(%i = %start, %y = %a) : !i, !a
    cond {{
      %seen = stablehlo.convert %i : (!i) -> !c
      %bound = stablehlo.constant dense<{bound}> : !c
      %go = stablehlo.compare {predicate}, %seen, %bound : (!c, !c) -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    }} do {{
      %step = stablehlo.constant dense<{step % 2**32 if counter == "ui32" else step}> : !i
      %next = stablehlo.add %i, %step : !i
      %z = stablehlo.add %y, %y : !a
      stablehlo.return %next, %z : !i, !a
    }}"""
    ones = np.ones(3, np.float32)
    check(run, body, [ones], [ones * 2**turns], i=f"tensor<{counter}>", c=f"tensor<{compared}>")
