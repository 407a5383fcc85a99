import numpy as np
import pytest

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from compiler_bridge.runtime import RunError, load
from tests.kernels import arrays, assert_close, module, weights


def test_a_chain_of_kernels_takes_turns_on_two_buffers():
    def chain(f, x):
        for _ in range(10):
            x = ops.matmul(f, x, x)
        return x

    assert len(compile_mlir(module(chain, (4, 4))).buffers) == 1 + 2


def test_work_on_weights_runs_once_at_load():
    x, w = arrays((3, 8), (8,))

    def scaled(f, x):
        return f.map("multiply", x, f.broadcast(f.map("exponential", weights(f, w)), [1], x.shape))

    program = compile_mlir(module(scaled, x.shape))
    assert (len(program.setup), len(program.commands)) == (1, 1)
    assert sorted(buffer["role"] for buffer in program.buffers) == [
        "call",
        "call",
        "constant",
        "setup",
    ]
    assert_close(load(program)(x)[0], x * np.exp(w))


def test_an_assertion_about_the_weights_fails_the_load():
    source = """#id = affine_map<(i) -> (i)>
    func.func @main() -> tensor<2xi1> {
      %w = arith.constant dense<[true, false]> : tensor<2xi1>
      %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]}
          outs(%w : tensor<2xi1>) {
        ^bb0(%a: i1):
          cf.assert %a, "a weight is false"
          linalg.yield %a : i1
      } -> tensor<2xi1>
      return %r : tensor<2xi1>
    }"""
    with pytest.raises(RunError, match="a weight is false"):
        load(compile_mlir(source))


LOOP = """!t = tensor<300xf32>
func.func @main(%x: !t, %y: !t, %steps: index) -> (!t, !t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %steps step %c1 iter_args(%a = %x, %b = %y) -> (!t, !t) {
    BODY
  }
  return %r#0, %r#1, %x : !t, !t, !t
}"""


def test_a_loop_that_swaps_what_it_carries(run):
    x, y = arrays((300,), (300,))
    np.testing.assert_array_equal(
        run(LOOP.replace("BODY", "scf.yield %b, %a : !t, !t"), x, y, 5), [y, x, x]
    )


def test_a_loop_updates_in_place_and_leaves_its_arguments_alone(run):
    body = """%v = tensor.extract %b[%i] : !t
      %new = tensor.insert %v into %a[%i] : !t
      scf.yield %new, %b : !t, !t"""
    source, (x, y) = LOOP.replace("BODY", body), arrays((300,), (300,))
    repeat = compile_mlir(source).commands[-1]
    assert all(command["bytes"] <= 8 for command in repeat["body"] if command["op"] == "copy")
    np.testing.assert_array_equal(run(source, x, y, 5), [[*y[:5], *x[5:]], y, x])


def test_an_update_is_not_in_place_while_the_old_tensor_is_needed(run):
    body = """%zero = arith.constant 0.0 : f32
      %new = tensor.insert %zero into %a[%i] : !t
      scf.yield %new, %a : !t, !t"""
    x, y = arrays((300,), (300,))
    expected = [np.where(np.arange(300) < count, 0, x) for count in (5, 4, 0)]
    np.testing.assert_array_equal(run(LOOP.replace("BODY", body), x, y, 5), expected)


def test_a_table_made_of_indices_is_computed_at_load():
    def transformed(f, x):
        return ops.matmul(f, x, f.map("cosine", f.op("stablehlo.iota dim = 0", [], (16, 4))))

    [x] = arrays((3, 16))
    program = compile_mlir(module(transformed, x.shape))
    assert (len(program.setup), len(program.commands)) == (1, 1)
    assert_close(load(program)(x)[0], x @ np.cos(np.indices((16, 4))[0]))


@pytest.mark.parametrize("steps", [0, 1, 4, 7])
def test_a_loop_alternates_between_buffers_and_copies_nothing_back(run, steps):
    body = """%sum = arith.addf %a, %b : !t
      %difference = arith.subf %a, %b : !t
      scf.yield %sum, %difference : !t, !t"""
    source, (x, y) = LOOP.replace("BODY", body), arrays((300,), (300,))
    pairs = next(command for command in compile_mlir(source).commands if "body" in command)
    assert {command["op"] for command in pairs["body"]} == {"dispatch"}
    a, b = x, y
    for _ in range(steps):
        a, b = a + b, a - b
    np.testing.assert_array_equal(run(source, x, y, steps), [a, b, x])
