import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.lowering.snippets import DTYPES

SPIN = """func.func @spin(%x: tensor<4xf32>, %limit: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant dense<1.0> : tensor<4xf32>
  %r = scf.while (%t = %x) : (tensor<4xf32>) -> tensor<4xf32> {
    %e = tensor.extract %t[%c0] : tensor<4xf32>
    %go = arith.cmpf one, %e, %limit : f32
    scf.condition(%go) %t : tensor<4xf32>
  } do {
  ^bb0(%t: tensor<4xf32>):
    %n = arith.addf %t, %one : tensor<4xf32>
    scf.yield %n : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}"""


def control(source, **options):
    commands = compile_mlir(source, **options).commands
    return [command["op"] for command in commands if command["op"] not in ("dispatch", "copy")]


def test_a_loop_that_may_be_endless_returns_to_the_host(execute):
    assert control(SPIN) == ["while"]
    assert compile_mlir(SPIN).version == 1
    [result] = execute(SPIN, np.float32([0, 1, 2, 3]), np.float32(100_000))
    assert result.tolist() == [100_000, 100_001, 100_002, 100_003]


def counted(dtype, step, bound="arith.index_cast %n : i32 to index"):
    return f"""func.func @main(%x: {dtype}, %d: {dtype}, %n: i32) -> {dtype} {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %end = {bound}
      %r = scf.for %i = %c0 to %end step %c1 iter_args(%a = %x) -> ({dtype}) {{
        %b = {step} %a, %d : {dtype}
        scf.yield %b : {dtype}
      }}
      return %r : {dtype}
    }}"""


@pytest.mark.parametrize(
    ("dtype", "step", "start", "change", "expected"),
    [
        ("i1", "arith.xori", 0, 1, 1),
        ("i8", "arith.addi", -3, 1, (70_001 - 3 + 128) % 256 - 128),
        ("i64", "arith.addi", -(2**40), 2**31 + 1, -(2**40) + 70_001 * (2**31 + 1)),
        ("f16", "arith.mulf", 1.5, -1, -1.5),
        ("f64", "arith.addf", 0.5, 1, 70_001.5),
        ("complex<f32>", "complex.add", 1j, 1 - 2j, 70_001 - 140_001j),
    ],
)
def test_state_of_any_type_lasts_from_turn_to_turn(run, dtype, step, start, change, expected):
    scalar = DTYPES[dtype]
    assert run(counted(dtype, step), scalar(start), scalar(change), np.int32(70_001))[0] == expected


def test_a_counted_loop_takes_its_turns_with_no_read_back():
    source = counted("i32", "arith.addi")
    assert set(control(source)) == {"repeat"}
    module = load(compile_mlir(source))
    for count in (-5, 0, 1, 14_999, 15_000, 15_001, 30_000):
        assert module(np.int32(7), np.int32(1), np.int32(count))[0] == 7 + max(count, 0)


def test_a_short_loop_is_left_alone():
    assert control(counted("i32", "arith.addi", "arith.constant 1000 : index")) == []


def test_a_count_past_32_bits_is_refused(refusal):
    [error] = refusal(counted("i32", "arith.addi", "arith.constant 4294967296 : index"))
    assert error.line == 5 and "at most 2^31 - 1 steps" in error.message


COLLATZ = """func.func @main(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %total = scf.for %i = %c1 to %n step %c1 iter_args(%sum = %c0) -> (i32) : i32 {
    %rest = arith.remsi %i, %c3 : i32
    %counts = arith.cmpi ne, %rest, %c0 : i32
    %more = scf.if %counts -> (i32) {
      %r:2 = scf.while (%x = %i, %steps = %sum) : (i32, i32) -> (i32, i32) {
        %go = arith.cmpi ne, %x, %c1 : i32
        scf.condition(%go) %x, %steps : i32, i32
      } do {
      ^bb0(%x: i32, %steps: i32):
        %odd = arith.trunci %x : i32 to i1
        %half = arith.shrsi %x, %c1 : i32
        %triple = arith.muli %x, %c3 : i32
        %up = arith.addi %triple, %c1 : i32
        %next = arith.select %odd, %up, %half : i32
        %counted = arith.addi %steps, %c1 : i32
        scf.yield %next, %counted : i32, i32
      }
      scf.yield %r#1 : i32
    } else {
      scf.yield %sum : i32
    }
    %enough = arith.cmpi sge, %more, %sum : i32
    cf.assert %enough, "the sum fell"
    scf.yield %more : i32
  }
  return %total : i32
}"""


def test_a_nest_goes_on_from_its_innermost_loop(execute):
    total = 0
    for x in (start for start in range(1, 3000) if start % 3):
        while x != 1:
            x, total = 3 * x + 1 if x % 2 else x // 2, total + 1
    assert total > 100_000
    assert execute(COLLATZ, np.int32(3000))[0] == total


def countdown(shape):
    """Each element counts down by two, so an odd one never reaches 0."""
    return f"""!x = tensor<{shape}xf32>
    func.func @main(%x: !x) -> !x {{
      %zero = arith.constant 0.0 : f32
      %two = arith.constant 2.0 : f32
      %r = linalg.map ins(%x : !x) outs(%x : !x) (%start: f32) {{
        %end:2 = scf.while (%a = %start, %n = %zero) : (f32, f32) -> (f32, f32) {{
          %go = arith.cmpf one, %a, %zero : f32
          scf.condition(%go) %a, %n : f32, f32
        }} do {{
        ^bb0(%a: f32, %n: f32):
          %b = arith.subf %a, %two : f32
          %m = arith.addf %n, %two : f32
          scf.yield %b, %m : f32, f32
        }}
        linalg.yield %end#1 : f32
      }}
      return %r : !x
    }}"""


def test_threads_finish_in_different_turns(run):
    x = np.float32([0, 200_000, 4, 40_000, 30_000])
    np.testing.assert_array_equal(run(countdown(5), x)[0], x)


def test_a_large_kernel_fails_at_the_line_of_an_endless_loop(run_in_chromium):
    x = np.zeros(2**19, np.float32)
    x[5] = 100
    np.testing.assert_array_equal(run_in_chromium(countdown("?"), x)[0], x)
    program = compile_mlir(countdown("?"))
    assert [assertion["line"] for assertion in program.assertions] == [6]
    x[7] = 1
    with pytest.raises(Exception, match="did not end within its budget"):
        run_in_chromium(countdown("?"), x)
