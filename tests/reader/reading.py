"""Ways to look at what the reader made of a text."""

import pytest

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import ops_of, walk
from compiler_bridge.limits import Limits
from compiler_bridge.reader import read

ARGUMENTS = (
    "%f: f32, %g: f32, %n: i32, %c: i1, %i: index, %j: index, %z: complex<f32>, "
    "%t: tensor<4xf32>, %m: tensor<4x4xf32>, %d: tensor<?xf32>, %s: tensor<f32>, "
    "%e: tensor<1xindex>, %v: vector<4xf32>"
)


def function_of(body):
    """A function with an argument of each common type. Its body starts on line 2."""
    return f"func.func @main({ARGUMENTS}) {{\n{body}\nreturn\n}}\n"


def read_ops(source, **limits):
    return list(walk(read(source, Limits(**limits)).body))


def read_body(body):
    return ops_of(read_ops(function_of(body))[0].body)[:-1]


def read_attribute(text, prefix=""):
    return read_ops(f'{prefix}\n"test.op"() {{value = {text}}} : () -> ()')[0].attrs["value"]


def errors(source, **limits):
    with pytest.raises(CompileError) as raised:
        read(source, Limits(**limits))
    return raised.value.diagnostics


def structure(source):
    """All that the lowering sees of a program, but for names and positions."""
    numbers = {}

    def defined(values):
        return [(numbers.setdefault(value, len(numbers)), str(value.type)) for value in values]

    def plain(value):
        if isinstance(value, Dense):
            return value.dtype, value.shape, value.values()
        return value

    def described(op):
        attrs = {name: plain(value) for name, value in op.attrs.items()}
        regions = [
            (defined(block.args), [described(inner) for inner in ops_of(block)]) if block else None
            for block in (region.first_block for region in op.regions)
        ]
        return op.name, [numbers[x] for x in op.inputs], attrs, regions, defined(op.outputs)

    return [described(op) for op in ops_of(read(source, Limits()).body)]
