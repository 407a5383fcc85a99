"""`core.watch` gives a value from anywhere, and how often it was reached."""

import numpy as np
import pytest

LOOP = """func.func @main(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%y = %x) -> tensor<?xf32> {
    %bit = arith.andi %i, %c1 : index
    %odd = arith.cmpi eq, %bit, %c1 : index
    %next = scf.if %odd -> tensor<?xf32> {
      %doubled = func.call @twice(%y) : (tensor<?xf32>) -> tensor<?xf32>
      scf.yield %doubled : tensor<?xf32>
    } else {
      %more = arith.addf %y, %x : tensor<?xf32>
      scf.yield %more : tensor<?xf32>
    }
    // NEXT
    scf.yield %next : tensor<?xf32>
  }
  return %end : tensor<?xf32>
}
func.func private @twice(%v: tensor<?xf32>) -> tensor<?xf32> {
  // V
  %r = arith.addf %v, %v : tensor<?xf32>
  return %r : tensor<?xf32>
}"""


@pytest.mark.parametrize("opt_level", [0, 1])
@pytest.mark.parametrize(
    ("name", "turn", "factor", "turns"), [("next", 0, 2, 5), ("next", 3, 10, 5), ("v", 1, 5, 2)]
)
def test_in_loops_branches_and_calls(run, opt_level, name, turn, factor, turns):
    mark = f'"core.watch"(%{name}) {{turn = {turn}}} : (tensor<?xf32>) -> ()'
    x = np.float32([1, 2, 3])
    results = run(LOOP.replace(f"// {name.upper()}", mark), x, 5, opt_level=opt_level)
    assert [result.tolist() for result in results] == [list(11 * x), list(factor * x), turns]


def test_a_value_of_one_element_is_refused(refusal):
    [diagnostic] = refusal("""func.func @main(%a: f32) -> tensor<4xf32> {
      %t = tensor.generate {
      ^body(%i: index):
        "core.watch"(%i) : (index) -> ()
        tensor.yield %a : f32
      } : tensor<4xf32>
      return %t : tensor<4xf32>
    }""")
    assert (diagnostic.line, "for each element" in diagnostic.message) == (4, True)


def test_a_memref_as_it_stands_in_a_program_that_prints(run):
    source = """func.func @main(%a: f32) {
      %m = memref.alloc() : memref<2xf32>
      linalg.fill ins(%a : f32) outs(%m : memref<2xf32>)
      "core.watch"(%m) : (memref<2xf32>) -> ()
      %twice = arith.addf %a, %a : f32
      linalg.fill ins(%twice : f32) outs(%m : memref<2xf32>)
      vector.print %a : f32
      return
    }"""
    assert [result.tolist() for result in run(source, np.float32(3))] == [[3, 3], 1]
