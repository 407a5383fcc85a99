"""A Program grows in step with its source. Sizes are counted, since times would vary."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compiler_bridge import compile_mlir
from compiler_bridge.ir.index import Var, complexity, maximum, minimum, substitute
from compiler_bridge.lowering.sizes.normal_form import shortened


def size_of(source):
    return len(json.dumps(compile_mlir(source).to_json()))


def do_whiles(depth, other=False):
    """With `other`, each loop passes on one more value than it takes."""
    types, extra, more = ("f32, f32", ", %x0", ", %z: f32") if other else ("f32", "", "")
    text = f"%r{depth} = arith.addf %x{depth}, %x0 : f32"
    for k in reversed(range(depth)):
        text = f"""%r{k}{f", %o{k}" * other} = scf.while (%x{k + 1} = %x{k}) : (f32) -> ({types}) {{
          {text}
          %go{k} = arith.cmpf olt, %r{k + 1}, %n : f32
          scf.condition(%go{k}) %r{k + 1}{extra} : {types}
        }} do {{ ^bb0(%y: f32{more}): scf.yield %y : f32 }}"""
    return f"func.func @main(%x0: f32, %n: f32) -> f32 {{\n{text}\nreturn %r0 : f32\n}}"


@pytest.mark.parametrize("other", [False, True])
def test_nested_do_while_loops(run, other):
    def lines(depth):
        return sum(x["wgsl"].count("\n") for x in compile_mlir(do_whiles(depth, other)).kernels)

    assert lines(12) < 2.2 * lines(6)
    assert run(do_whiles(10, other), np.float32(1), np.float32(0))[0] == 2
    assert run(do_whiles(4, other), np.float32(1), np.float32(0))[0] == 2
    assert run(do_whiles(4, other), np.float32(1), np.float32(20_000))[0] == 20_000


def layers(count, stride):
    """Pools of three. Where they have a stride, the input is spread out first."""
    lines = ["%zero = stablehlo.constant dense<0.0> : !s"]
    spread = stride - 1
    for k in range(count):
        lines.append(f"""%p{k} = stablehlo.pad %v{k}, %zero, low = [{spread}], high = [{spread}],
          interior = [{spread}] : (!x, !s) -> !x
        %v{k + 1} = "stablehlo.reduce_window"(%p{k}, %zero)
          <{{window_dimensions = array<i64: 3>, window_strides = array<i64: {stride}>}}> ({{
        ^bb0(%a: !s, %b: !s):
          %m = stablehlo.maximum %a, %b : !s
          stablehlo.return %m : !s
        }}) : (!x, !s) -> !x""")
    body = "\n".join(lines)
    head = "!x = tensor<?xf32>\n!s = tensor<f32>\nfunc.func @main(%v0: !x) -> !x"
    return f"{head} {{\n{body}\nreturn %v{count} : !x\n}}"


@pytest.mark.parametrize(("count", "stride", "left"), [(14, 2, 20), (170, 1, 8)])
def test_layers_over_an_open_size(run, count, stride, left):
    assert size_of(layers(count, stride)) < 2.3 * size_of(layers(count // 2, stride))
    assert run(layers(6, stride), np.ones(20, np.float32))[0].tolist() == [1] * left


LAYERS = [
    lambda n, k: maximum(n - k, 0),
    lambda n, k: n + maximum(n - 1, 0) * k + 2,
    lambda n, k: maximum((n - 3) // (k + 1) + 1, 0),
    lambda n, k: (n + k) // (k + 1),
    lambda n, k: n + (-n) % (k + 1),
    lambda n, k: minimum(n, 10 * k),
    lambda n, k: n - minimum(n, k) + 1,
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(LAYERS), st.integers(1, 3)), min_size=2, max_size=6))
def test_a_shortened_size_is_the_same_size(steps):
    var = Var("n", 0, 2**30)
    size = var.expr
    for layer, k in steps:
        size = shortened(longer := layer(size, k))
        assert complexity(size) <= complexity(longer)
    for n in [*range(40), 1000, 2**20 + 1]:
        expected = n
        for layer, k in steps:
            expected = layer(expected, k)
        assert substitute(size, {var: n}) == expected


@pytest.mark.parametrize("width", [4, 7, 8, 16])
def test_a_while_around_a_small_matmul(width):
    source = f"""!x = tensor<{width}x{width}xf32>
    func.func @main(%x: !x, %w: !x, %n: tensor<i32>) -> !x {{
      %one = stablehlo.constant dense<1> : tensor<i32>
      %r:2 = stablehlo.while(%i = %one, %a = %x) : tensor<i32>, !x
      cond {{
        %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      }} do {{
        %next = stablehlo.add %i, %one : tensor<i32>
        %b = stablehlo.dot %a, %w : (!x, !x) -> !x
        stablehlo.return %next, %b : tensor<i32>, !x
      }}
      return %r#1 : !x
    }}"""
    assert size_of(source) < 40_000


def test_a_branch_with_many_results():
    def branch(count):
        types, results = ", ".join(["f32"] * count), ", ".join(f"%r#{k}" for k in range(count))
        return f"""func.func @main(%x: f32, %y: f32, %c: i1) -> ({types}) {{
          %r:{count} = scf.if %c -> ({types}) {{ scf.yield {", ".join(["%x"] * count)} : {types} }}
          else {{ scf.yield {", ".join(["%y"] * count)} : {types} }}
          return {results} : {types}
        }}"""

    assert size_of(branch(600)) < 2.2 * size_of(branch(300))
