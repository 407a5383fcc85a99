"""Each kind of workload as StableHLO text, spelled out op by op as an exporter spells it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from benchmarks.workloads import Shape, Workload

_IDENTITIES = {"add": "0.0", "maximum": "0xFF800000"}


class Value(NamedTuple):
    name: str
    shape: Shape


def _type(shape: Sequence[int]) -> str:
    return f"tensor<{''.join(f'{extent}x' for extent in shape)}f32>"


class Function:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def op(self, text: str, operands: Sequence[Value], shape: Sequence[int]) -> Value:
        name = f"%{len(self.lines)}"
        types = f"({', '.join(_type(x.shape) for x in operands)}) -> " if operands else ""
        self.lines.append(f"  {name} = {text} : {types}{_type(shape)}")
        return Value(name, tuple(shape))

    def constant(self, literal: str) -> Value:
        return self.op(f"stablehlo.constant dense<{literal}>", [], ())

    def broadcast(self, x: Value, axes: Sequence[int], shape: Shape) -> Value:
        return self.op(f"stablehlo.broadcast_in_dim {x.name}, dims = {list(axes)}", [x], shape)

    def map(self, name: str, x: Value, *others: Value | float) -> Value:
        names = [x.name]
        for other in others:
            if not isinstance(other, Value):
                other = self.broadcast(self.constant(f"{other:.9e}"), [], x.shape)
            names.append(other.name)
        return self.op(f"stablehlo.{name} {', '.join(names)}", [], x.shape)

    def reduce(self, name: str, x: Value, axis: int) -> Value:
        init = self.constant(_IDENTITIES[name])
        text = f"stablehlo.reduce({x.name} init: {init.name}) applies stablehlo.{name}"
        shape = x.shape[:axis] + x.shape[axis + 1 :]
        return self.op(f"{text} across dimensions = [{axis}]", [x, init], shape)

    def along_rows(self, x: Value, shape: Shape) -> Value:
        return self.broadcast(x, range(len(x.shape)), shape)


def transpose(f: Function, x: Value) -> Value:
    *batch, rows, columns = range(len(x.shape))
    order = [*batch, columns, rows]
    shape = [x.shape[axis] for axis in order]
    return f.op(f"stablehlo.transpose {x.name}, dims = {order}", [x], shape)


def matmul(f: Function, a: Value, b: Value, transposed: Sequence[bool] = (False, False)) -> Value:
    a, b = (transpose(f, x) if flip else x for x, flip in zip((a, b), transposed, strict=True))
    *batch, rows, columns = range(len(a.shape))
    batching = f"batching_dims = {batch} x {batch}, " if batch else ""
    dimensions = f"{batching}contracting_dims = [{columns}] x [{rows}]"
    shape = (*a.shape[:-1], b.shape[-1])
    return f.op(f"stablehlo.dot_general {a.name}, {b.name}, {dimensions}", [a, b], shape)


def _strided(x: Value, stride: int) -> list[int]:
    return [math.ceil(extent / stride) for extent in x.shape[2:]]


def conv(f: Function, x: Value, w: Value, stride: int = 1) -> Value:
    text = (
        f"stablehlo.convolution({x.name}, {w.name}) "
        "dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], "
        f"window = {{stride = [{stride}, {stride}], pad = [[1, 1], [1, 1]]}} "
        f"{{batch_group_count = 1 : i64, feature_group_count = {x.shape[1] // w.shape[1]} : i64}}"
    )
    return f.op(text, [x, w], (x.shape[0], w.shape[0], *_strided(x, stride)))


def maxpool(f: Function, x: Value) -> Value:
    init = f.constant(_IDENTITIES["maximum"])
    text = f""""stablehlo.reduce_window"({x.name}, {init.name}) <{{
    padding = dense<[[0, 0], [0, 0], [1, 1], [1, 1]]> : tensor<4x2xi64>,
    window_dimensions = array<i64: 1, 1, 3, 3>, window_strides = array<i64: 1, 1, 2, 2>}}> ({{
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %larger = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %larger : tensor<f32>
  }})"""
    return f.op(text, [x, init], (*x.shape[:2], *_strided(x, 2)))


def softmax(f: Function, x: Value) -> Value:
    last = len(x.shape) - 1
    shifted = f.map("subtract", x, f.along_rows(f.reduce("maximum", x, last), x.shape))
    powers = f.map("exponential", shifted)
    return f.map("divide", powers, f.along_rows(f.reduce("add", powers, last), x.shape))


def layernorm(f: Function, x: Value, scale: Value, bias: Value) -> Value:
    def mean(rows: Value) -> Value:
        return f.map("divide", f.reduce("add", rows, 1), x.shape[1])

    centred = f.map("subtract", x, f.along_rows(mean(x), x.shape))
    inverse = f.map("rsqrt", f.map("add", mean(f.map("multiply", centred, centred)), 1e-5))
    normal = f.map("multiply", centred, f.along_rows(inverse, x.shape))
    scaled = f.map("multiply", normal, f.broadcast(scale, [1], x.shape))
    return f.map("add", scaled, f.broadcast(bias, [1], x.shape))


def total(f: Function, x: Value, axis: int) -> Value:
    return f.reduce("add", x, axis)


def gelu(f: Function, a: Value, b: Value, c: Value) -> Value:
    x = f.map("add", f.map("multiply", a, b), c)
    cube = f.map("multiply", f.map("multiply", x, x), x)
    inner = f.map("add", x, f.map("multiply", cube, 0.044715))
    curve = f.map("tanh", f.map("multiply", inner, math.sqrt(2 / math.pi)))
    return f.map("multiply", x, f.map("multiply", f.map("add", curve, 1), 0.5))


def attention(f: Function, q: Value, k: Value, v: Value) -> Value:
    scores = f.map("divide", matmul(f, q, transpose(f, k)), math.sqrt(q.shape[-1]))
    return matmul(f, softmax(f, scores), v)


_BUILDERS: list[Callable[..., Value]] = [
    *(attention, conv, gelu, layernorm, matmul, maxpool, softmax, total, transpose)
]
KINDS = {builder.__name__: builder for builder in _BUILDERS}


def source(workload: Workload) -> str:
    function = Function()
    arguments = [Value(f"%arg{k}", shape) for k, shape in enumerate(workload.shapes)]
    result = KINDS[workload.kind](function, *arguments, **workload.options)
    parameters = ", ".join(f"{x.name}: {_type(x.shape)}" for x in arguments)
    head = f"func.func @main({parameters}) -> {_type(result.shape)} {{"
    return "\n".join(
        [head, *function.lines, f"  return {result.name} : {_type(result.shape)}", "}\n"]
    )
