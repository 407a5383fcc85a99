import numpy as np
import pytest

from compiler_bridge import compile_mlir
from tests.kernels import arrays


def scan(steps, width, mixing):
    """Stacks `state = mixing(state) / 2 + row` for each row, as `jax.lax.scan` exports it."""
    return f"""!s = tensor<{width}xf32>
    !row = tensor<1x{width}xf32>
    !rows = tensor<{steps}x{width}xf32>
    !i = tensor<i32>
    func.func @main(%first: !s, %rows: !rows) -> (!s, !rows) {{
      %zero = stablehlo.constant dense<0> : !i
      %one = stablehlo.constant dense<1> : !i
      %end = stablehlo.constant dense<{steps}> : !i
      %half = stablehlo.constant dense<0.5> : !s
      %none = stablehlo.constant dense<0.0> : !rows
      %r:3 = stablehlo.while(%i = %zero, %state = %first, %stack = %none) : !i, !s, !rows
      cond {{
        %go = stablehlo.compare LT, %i, %end : (!i, !i) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      }} do {{
        %row = stablehlo.dynamic_slice %rows, %i, %zero, sizes = [1, {width}]
          : (!rows, !i, !i) -> !row
        %flat = stablehlo.reshape %row : (!row) -> !s
        %mixed = {mixing}
        %less = stablehlo.multiply %mixed, %half : !s
        %new = stablehlo.add %less, %flat : !s
        %wide = stablehlo.reshape %new : (!s) -> !row
        %more = stablehlo.dynamic_update_slice %stack, %wide, %i, %zero
          : (!rows, !row, !i, !i) -> !rows
        %next = stablehlo.add %i, %one : !i
        stablehlo.return %next, %new, %more : !i, !s, !rows
      }}
      return %r#1, %r#2 : !s, !rows
    }}"""


MIXINGS = {
    "negate": ("stablehlo.negate %state : !s", np.negative),
    "reverse": ("stablehlo.reverse %state, dims = [0] : !s", np.flip),
}


def commands(source, **options):
    return {command["op"] for command in compile_mlir(source, **options).commands}


@pytest.mark.parametrize(
    ("steps", "width", "mixing", "in_threads"),
    [
        (9, 3, "negate", True),
        (9, 3, "reverse", True),
        (200, 3, "reverse", True),
        (20, 70, "negate", True),
        (20, 70, "reverse", False),
    ],
)
def test_a_scan_runs_in_threads_that_need_few_elements(run, steps, width, mixing, in_threads):
    text, mix = MIXINGS[mixing]
    source = scan(steps, width, text)
    assert (commands(source) == {"dispatch"}) == in_threads
    first, rows = arrays((width,), (steps, width))
    states = [first]
    for row in rows:
        states.append(mix(states[-1]) / 2 + row)
    last, stack = run(source, first, rows)
    np.testing.assert_array_equal(last, states[-1])
    np.testing.assert_array_equal(stack, states[1:])


def test_a_long_scan_stays_on_the_host_and_takes_linear_time():
    assert "repeat" in commands(scan(10000, 100, MIXINGS["negate"][0]))


def test_no_loop_is_moved_without_optimization():
    assert "repeat" in commands(scan(9, 3, MIXINGS["negate"][0]), opt_level=0)


def test_a_condition_on_a_small_tensor_is_tested_in_the_kernel(run):
    source = """!x = tensor<3xf32>
    func.func @main(%x: !x, %limit: tensor<f32>) -> !x {
      %zero = stablehlo.constant dense<0.0> : tensor<f32>
      %r = stablehlo.while(%a = %x) : !x
      cond {
        %sum = stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [0]
          : (!x, tensor<f32>) -> tensor<f32>
        %go = stablehlo.compare LT, %sum, %limit : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      } do {
        %twice = stablehlo.add %a, %a : !x
        stablehlo.return %twice : !x
      }
      return %r : !x
    }"""
    stages = {stage["name"]: stage["ir"] for stage in compile_mlir(source, stages=True).stages}
    assert stages["thread-loops"].count("core.generic (") == 1
    assert run(source, np.float32([1, 2, 3]), np.float32(40))[0].tolist() == [8, 16, 24]


@pytest.mark.parametrize("condition", [True, False])
def test_an_elementwise_branch_is_not_read_back(run, condition):
    source = """!x = tensor<99xf32>
    func.func @main(%x: !x, %c: tensor<i1>) -> !x {
      %r = "stablehlo.if"(%c) ({
        %negated = stablehlo.negate %x : !x
        stablehlo.return %negated : !x
      }, {
        stablehlo.return %x : !x
      }) : (tensor<i1>) -> !x
      return %r : !x
    }"""
    assert commands(source) == {"dispatch"}
    [x] = arrays((99,))
    np.testing.assert_array_equal(run(source, x, np.bool_(condition))[0], -x if condition else x)


def test_nested_loops_stay_within_a_threads_steps(run):
    source = """!x = tensor<3xi32>
    func.func @main(%x: !x) -> !x {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c300 = arith.constant 300 : index
      %outer = scf.for %i = %c0 to %c300 step %c1 iter_args(%a = %x) -> (!x) {
        %inner = scf.for %j = %c0 to %c300 step %c1 iter_args(%b = %a) -> (!x) {
          %sum = arith.addi %b, %x : !x
          scf.yield %sum : !x
        }
        scf.yield %inner : !x
      }
      return %outer : !x
    }"""
    assert "repeat" in commands(source)
    assert run(source, np.int32([1, 2, 3]))[0].tolist() == [90001, 180002, 270003]
