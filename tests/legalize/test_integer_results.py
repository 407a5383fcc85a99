"""Every integer op at every width, against Python's unbounded integers."""

import operator

import numpy as np
import pytest

from tests.legalize.numerics import assert_same, pairs, program

WIDTHS = [1, 8, 16, 32, 64]
RELATIONS = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]


def toward_zero(a, b):
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def power(base, exponent):
    return pow(base, abs(exponent), 2**64) if exponent >= 0 or abs(base) == 1 else 0


SIGNED = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": operator.mul,
    "arith.andi": operator.and_,
    "arith.ori": operator.or_,
    "arith.xori": operator.xor,
    "arith.minsi": min,
    "arith.maxsi": max,
    "arith.divsi": toward_zero,
    "arith.remsi": lambda a, b: a - b * toward_zero(a, b),
    "arith.floordivsi": operator.floordiv,
    "arith.ceildivsi": lambda a, b: -(-a // b),
    "math.ipowi": power,
}
UNSIGNED = {
    "arith.minui": min,
    "arith.maxui": max,
    "arith.divui": operator.floordiv,
    "arith.remui": operator.mod,
    "arith.ceildivui": lambda a, b: -(-a // b),
}


def array(numbers, width):
    words = np.array([number % 2**width for number in numbers], np.uint64)
    return words.astype(bool if width == 1 else f"int{width}")


def unsigned(values, width):
    return [int(value) % 2**width for value in values]


def signed(values, width):
    return [value - (value >> (width - 1) << width) for value in unsigned(values, width)]


def operands(width):
    edges = [2**bits + step for bits in (0, 2, 7, 15, 16, 31, 32, 63) for step in (-1, 0, 1)]
    first, second = pairs(np.unique(array([*edges, *(-edge for edge in edges)], width)))
    random = np.random.default_rng(0)
    others = random.integers(-(2**63), 2**63, (2, 500)) >> random.integers(0, 64, (2, 500))
    return [
        np.concatenate([x, array(y.tolist(), width)])
        for x, y in zip((first, second), others, strict=True)
    ]


def check(execute, width, inputs, cases):
    """`cases` are pairs of an op, as `program` takes it, and the numbers that it must give."""
    source = program(len(inputs[0]), [f"i{width}"] * len(inputs), [op for op, _ in cases])
    for (op, numbers), actual in zip(cases, execute(source, *inputs), strict=True):
        assert_same(actual, array(numbers, int(op[1][1:])), *inputs, name=op)


@pytest.mark.parametrize("width", WIDTHS)
def test_arithmetic(execute, width):
    x, y = operands(width)
    x, y = x[y != 0], y[y != 0]
    cases = [
        ((name, f"i{width}", [0, 1]), list(map(function, read(x, width), read(y, width))))
        for table, read in ((SIGNED, signed), (UNSIGNED, unsigned))
        for name, function in table.items()
    ]
    check(execute, width, [x, y], cases)


@pytest.mark.parametrize("width", WIDTHS)
def test_comparisons(execute, width):
    x, y = operands(width)
    cases = []
    for code, relation in enumerate(RELATIONS):
        read = signed if relation[0] == "s" else unsigned
        expected = list(map(getattr(operator, relation[-2:]), read(x, width), read(y, width)))
        cases.append((("arith.cmpi", "i1", [0, 1], f"predicate = {code} : i64"), expected))
    check(execute, width, [x, y], cases)


@pytest.mark.parametrize("width", WIDTHS)
def test_shifts_counts_and_casts(execute, width):
    x = operands(width)[1]
    counts = [k % width for k in range(len(x))]
    dtype, as_signed, as_unsigned = f"i{width}", signed(x, width), unsigned(x, width)
    cases = [
        (("arith.shli", dtype, [0, 1]), list(map(operator.lshift, as_signed, counts))),
        (("arith.shrsi", dtype, [0, 1]), list(map(operator.rshift, as_signed, counts))),
        (("arith.shrui", dtype, [0, 1]), list(map(operator.rshift, as_unsigned, counts))),
        (("math.absi", dtype, [0]), list(map(abs, as_signed))),
        (("math.ctpop", dtype, [0]), [a.bit_count() for a in as_unsigned]),
        (("math.ctlz", dtype, [0]), [width - a.bit_length() for a in as_unsigned]),
        (
            ("math.cttz", dtype, [0]),
            [(a & -a).bit_length() - 1 if a else width for a in as_unsigned],
        ),
    ]
    for other in WIDTHS:
        if other > width:
            cases.append((("arith.extsi", f"i{other}", [0]), as_signed))
            cases.append((("arith.extui", f"i{other}", [0]), as_unsigned))
        elif other < width:
            cases.append((("arith.trunci", f"i{other}", [0]), as_signed))
    check(execute, width, [x, array(counts, width)], cases)


@pytest.mark.parametrize("width", WIDTHS)
def test_extended_arithmetic(execute, width):
    x, y = operands(width)
    type, bits = f"tensor<{len(x)}xi{width}>", f"tensor<{len(x)}xi1>"
    source = f"""
    func.func @main(%x: {type}, %y: {type}) -> ({type}, {type}, {type}, {type}, {bits}) {{
      %low, %high = arith.mului_extended %x, %y : {type}
      %same, %signed = arith.mulsi_extended %x, %y : {type}
      %sum, %carry = arith.addui_extended %x, %y : {type}, {bits}
      return %low, %high, %signed, %sum, %carry : {type}, {type}, {type}, {type}, {bits}
    }}"""
    products = list(map(operator.mul, unsigned(x, width), unsigned(y, width)))
    signed_products = map(operator.mul, signed(x, width), signed(y, width))
    sums = list(map(operator.add, unsigned(x, width), unsigned(y, width)))
    expected = [
        array(products, width),
        array([product >> width for product in products], width),
        array([product >> width for product in signed_products], width),
        array(sums, width),
        array([total >> width for total in sums], 1),
    ]
    for actual, wanted in zip(execute(source, x, y), expected, strict=True):
        assert_same(actual, wanted, x, y)


def test_a_narrow_sum_wraps_before_it_is_read(execute):
    source = """
    func.func @main(%x: tensor<3xi8>) -> (tensor<3xi1>, tensor<3xi8>, tensor<3xf32>) {
      %sum = arith.addi %x, %x : tensor<3xi8>
      %grew = arith.cmpi sgt, %sum, %x : tensor<3xi8>
      %quotient = arith.divsi %sum, %x : tensor<3xi8>
      %float = arith.uitofp %sum : tensor<3xi8> to tensor<3xf32>
      return %grew, %quotient, %float : tensor<3xi1>, tensor<3xi8>, tensor<3xf32>
    }"""
    results = execute(source, np.int8([100, 3, -128]))
    assert [result.tolist() for result in results] == [[0, 1, 1], [0, 2, 0], [200, 6, 0]]


@pytest.mark.parametrize("source_width", [16, 32])
@pytest.mark.parametrize("extension", ["extsi", "extui"])
def test_i64_of_narrower_values_is_exact_at_the_ends_of_their_ranges(run, source_width, extension):
    x, y = operands(source_width)
    x, y = x[y != 0], y[y != 0]
    narrow, wide = f"tensor<{len(x)}xi{source_width}>", f"tensor<{len(x)}xi64>"
    names = ["addi", "subi", "muli", "andi", "minsi", "divsi", "remsi", "floordivsi"]
    types = ", ".join([wide] * len(names))
    source = f"""
    func.func @main(%x: {narrow}, %y: {narrow}) -> ({types}) {{
      %a = arith.{extension} %x : {narrow} to {wide}
      %b = arith.{extension} %y : {narrow} to {wide}
      {" ".join(f"%{name} = arith.{name} %a, %b : {wide}" for name in names)}
      return {", ".join(f"%{name}" for name in names)} : {types}
    }}"""
    read = signed if extension == "extsi" else unsigned
    for name, actual in zip(names, run(source, x, y), strict=True):
        expected = map(SIGNED[f"arith.{name}"], read(x, source_width), read(y, source_width))
        assert_same(actual, array(expected, 64), x, y, name=name)
