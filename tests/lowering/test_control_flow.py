import numpy as np
import pytest

from compiler_bridge import compile_mlir


def counting(
    start, predicate, step, bound="stablehlo.constant dense<10> : tensor<i32>", type="99x"
):
    """A loop that doubles a tensor. It mirrors a vector too, which no thread can do alone."""
    return f"""!x = tensor<{type}f32>
    func.func @main(%x: !x, %n: tensor<i32>) -> !x {{
      %start = stablehlo.constant dense<{start}> : tensor<i32>
      %step = stablehlo.constant dense<{step}> : tensor<i32>
      %bound = {bound}
      %r:3 = stablehlo.while(%i = %start, %end = %bound, %a = %x) : tensor<i32>, tensor<i32>, !x
      cond {{
        %go = stablehlo.compare {predicate}, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      }} do {{
        %next = stablehlo.add %i, %step : tensor<i32>
        %mirror = stablehlo.reverse %a, dims = [{"0" if type else ""}] : !x
        %twice = stablehlo.add %a, %mirror : !x
        stablehlo.return %next, %end, %twice : tensor<i32>, tensor<i32>, !x
      }}
      return %r#2 : !x
    }}"""


def control(source, **options):
    commands = compile_mlir(source, **options).commands
    return [command for command in commands if command["op"] not in ("dispatch", "copy")]


@pytest.mark.parametrize(
    ("start", "predicate", "step", "count"),
    [
        (0, "LT", 1, 10),
        (0, "LT", 3, 4),
        (1, "LE", 3, 4),
        (20, "GT", -4, 3),
        (18, "GE", -4, 3),
        (12, "LT", 1, 0),
    ],
)
def test_a_counted_loop_needs_no_read_back(run, start, predicate, step, count):
    source = counting(start, predicate, step)
    [loop] = control(source, opt_level=0)
    assert (loop["op"], loop["count"]) == ("repeat", count)
    assert run(source, np.ones(99, np.float32), np.int32(0))[0].tolist() == [2**count] * 99


def test_a_counter_that_nothing_reads_is_not_kept():
    [loop] = control(counting(0, "LT", 1))
    assert [command["op"] for command in loop["body"]] == ["dispatch", "dispatch"]


def test_a_bound_in_a_tensor_is_read_back(run):
    source = counting(0, "LT", 1, "stablehlo.abs %n : tensor<i32>")
    # The first turns are taken before anything is read back.
    assert [loop["op"] for loop in control(source)] == ["repeat", "while"]
    assert run(source, np.ones(99, np.float32), np.int32(-4))[0].tolist() == [16] * 99


def test_a_loop_on_scalars_runs_in_one_kernel(run):
    source = counting(0, "LT", 1, "stablehlo.abs %n : tensor<i32>", type="")
    [turns] = control(source)
    assert [command["op"] for command in turns["body"]].count("dispatch") == 1
    assert sum("loop {" in kernel["wgsl"] for kernel in compile_mlir(source).kernels) == 1
    assert run(source, np.float32(1), np.int32(6))[0] == 64
