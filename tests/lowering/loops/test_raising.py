"""What loops become: the kernels of the same work on tensors, or a remark that says why not."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.program.format import walk
from compiler_bridge.runtime import RunError
from tests.lowering.snippets import assert_same, counting, whole

MATRICES = ", ".join(f"%{name}: memref<66x66xf32>" for name in "abc")
MULTIPLY_ADD = """
  %x = affine.load %a[%i, %k] : memref<66x66xf32>
  %y = affine.load %b[%k, %j] : memref<66x66xf32>
  %z = affine.load %c[%i, %j] : memref<66x66xf32>
  %p = arith.mulf %x, %y : f32
  %s = arith.addf %z, %p : f32
  affine.store %s, %c[%i, %j] : memref<66x66xf32>
"""
CONSTANTS = "\n".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 2, 66))


def function(signature, body):
    return f"func.func @main({signature}) {{\n{body}\nreturn\n}}"


def nested(headers, body):
    return "".join(f"{header} {{\n" for header in headers) + body + "}" * len(headers)


def tile(name):
    upper = f"min affine_map<(t) -> (t + 16, 66)>(%t{name})"
    return f"affine.for %{name} = affine_map<(t) -> (t)>(%t{name}) to {upper}"


def schedules(program):
    return [kernel["schedule"]["kind"] for kernel in program.kernels]


def remarks(program):
    return [(each.line, each.message) for each in program.diagnostics if each.severity == "remark"]


MATMULS = {
    "ijk": nested([f"affine.for %{name} = 0 to 66" for name in "ijk"], MULTIPLY_ADD),
    "kij": nested([f"affine.for %{name} = 0 to 66" for name in "kij"], MULTIPLY_ADD),
    "tiled": nested(
        [*(f"affine.for %t{name} = 0 to 66 step 16" for name in "ijk"), *map(tile, "ijk")],
        MULTIPLY_ADD,
    ),
    "vectorized": nested(
        ["affine.for %i = 0 to 66", "affine.for %j = 0 to 66 step 2", "affine.for %k = 0 to 66"],
        """%x = affine.load %a[%i, %k] : memref<66x66xf32>
           %xs = vector.broadcast %x : f32 to vector<2xf32>
           %y = vector.load %b[%k, %j] : memref<66x66xf32>, vector<2xf32>
           %z = vector.load %c[%i, %j] : memref<66x66xf32>, vector<2xf32>
           %s = vector.fma %xs, %y, %z : vector<2xf32>
           vector.store %s, %c[%i, %j] : memref<66x66xf32>, vector<2xf32>""",
    ),
    "scratch": "%sum = memref.alloca() : memref<f32>\n"
    + nested(
        ["affine.for %i = 0 to 66", "affine.for %j = 0 to 66"],
        """%first = affine.load %c[%i, %j] : memref<66x66xf32>
           affine.store %first, %sum[] : memref<f32>"""
        + nested(
            ["\naffine.for %k = 0 to 66"],
            MULTIPLY_ADD.replace("%c[%i, %j] : memref<66x66xf32>", "%sum[] : memref<f32>"),
        )
        + """%last = affine.load %sum[] : memref<f32>
             affine.store %last, %c[%i, %j] : memref<66x66xf32>""",
    ),
    "branches": CONSTANTS
    + "".join(
        f"""
        cf.br ^{name}(%c0 : index)
        ^{name}(%{name}: index):
          %more_{name} = arith.cmpi slt, %{name}, %c66 : index
          cf.cond_br %more_{name}, ^in_{name}, ^after_{name}
        ^in_{name}:"""
        for name in "ijk"
    )
    + MULTIPLY_ADD.replace("affine.", "memref.")
    + "".join(
        f"""
          %next_{name} = arith.addi %{name}, %c1 : index
          cf.br ^{name}(%next_{name} : index)
        ^after_{name}:"""
        for name in "kji"
    ),
}


@pytest.mark.parametrize("form", MATMULS)
def test_a_matmul_in_loops_gets_the_tiled_kernel(run, form):
    source = function(MATRICES, MATMULS[form])
    program = compile_mlir(source)
    assert "contraction" in schedules(program)
    assert not remarks(program)
    a, b, c = whole(3, 66, 66)
    assert_same(run(source, a, b, c), [c + a @ b])


def test_open_sizes_in_one_flat_buffer_are_parallel(run):
    body = f"""{CONSTANTS}
      scf.for %i = %c0 to %n step %c1 {{
        scf.for %j = %c0 to %n step %c1 {{
          %row = arith.muli %i, %n : index
          %at = arith.addi %row, %j : index
          %x = memref.load %a[%at] : memref<?xi32>
          %y = arith.addi %x, %x : i32
          memref.store %y, %a[%at] : memref<?xi32>
        }}
      }}"""
    source = function("%a: memref<?xi32>, %n: index", body)
    assert not remarks(compile_mlir(source))
    assert_same(
        run(source, counting(11), np.int64(3)), [counting(11) * np.int32([2] * 9 + [1] * 2)]
    )


def test_a_forall_on_tensors_has_a_thread_for_each_element(run):
    source = """func.func @main(%x: tensor<4099xf32>) -> tensor<4099xf32> {
      %r = scf.forall (%i) = (0) to (4099) step (64) shared_outs(%out = %x) -> tensor<4099xf32> {
        %n = affine.min affine_map<(i) -> (64, 4099 - i)>(%i)
        %part = tensor.extract_slice %x[%i] [%n] [1] : tensor<4099xf32> to tensor<?xf32>
        %squares = arith.mulf %part, %part : tensor<?xf32>
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %squares into %out[%i] [%n] [1]
              : tensor<?xf32> into tensor<4099xf32>
        }
      }
      return %r : tensor<4099xf32>
    }"""
    program = compile_mlir(source)
    assert [command["op"] for command in program.commands] == ["dispatch"]
    assert "for (" not in program.kernels[0]["wgsl"]
    assert_same(run(source, whole(4099)), [whole(4099) ** 2])


TILED_ON_TENSORS = f"""!all = tensor<66x66xf32>
func.func @main(%a: !all, %b: !all, %c: !all) -> !all {{
  {CONSTANTS}
  %c16 = arith.constant 16 : index
  %r = scf.for %i = %c0 to %c66 step %c16 iter_args(%rows = %c) -> tensor<66x66xf32> {{
    %all = scf.for %j = %c0 to %c66 step %c16 iter_args(%out = %rows) -> tensor<66x66xf32> {{
      %m = affine.min affine_map<(i) -> (16, 66 - i)>(%i)
      %n = affine.min affine_map<(i) -> (16, 66 - i)>(%j)
      %x = tensor.extract_slice %a[%i, 0] [%m, 66] [1, 1] : tensor<66x66xf32> to tensor<?x66xf32>
      %y = tensor.extract_slice %b[0, %j] [66, %n] [1, 1] : tensor<66x66xf32> to tensor<66x?xf32>
      %z = tensor.extract_slice %out[%i, %j] [%m, %n] [1, 1] : tensor<66x66xf32> to tensor<?x?xf32>
      %p = linalg.matmul ins(%x, %y : tensor<?x66xf32>, tensor<66x?xf32>)
          outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
      %new = tensor.insert_slice %p into %out[%i, %j] [%m, %n] [1, 1] : tensor<?x?xf32> into !all
      scf.yield %new : tensor<66x66xf32>
    }}
    scf.yield %all : tensor<66x66xf32>
  }}
  return %r : tensor<66x66xf32>
}}"""


def test_tiling_on_tensors_is_undone(run):
    program = compile_mlir(TILED_ON_TENSORS)
    assert "contraction" in schedules(program)
    assert {command["op"] for command in program.commands} == {"dispatch"}
    a, b, c = whole(3, 66, 66)
    assert_same(run(TILED_ON_TENSORS, a, b, c), [c + a @ b])


def test_a_tensor_keeps_its_value_after_an_insertion_into_it(run):
    source = f"""func.func @main(%x: tensor<66xi32>) -> tensor<66xi32> {{
      {CONSTANTS}
      %r = scf.for %i = %c1 to %c66 step %c1 iter_args(%t = %x) -> tensor<66xi32> {{
        %j = arith.subi %i, %c1 : index
        %before = tensor.extract %t[%j] : tensor<66xi32>
        %half = tensor.insert %before into %t[%i] : tensor<66xi32>
        %own = tensor.extract %t[%i] : tensor<66xi32>
        %swapped = tensor.insert %own into %half[%j] : tensor<66xi32>
        scf.yield %swapped : tensor<66xi32>
      }}
      return %r : tensor<66xi32>
    }}"""
    assert_same(run(source, counting(66)), [np.roll(counting(66), -1)])


def test_a_parallel_reduction_is_shared_among_threads(run):
    source = f"""func.func @main(%x: tensor<4356xf32>) -> f32 {{
      {CONSTANTS}
      %n = arith.muli %c66, %c66 : index
      %start = arith.constant 5.0 : f32
      %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%start) -> f32 {{
        %v = tensor.extract %x[%i] : tensor<4356xf32>
        scf.reduce(%v : f32) {{
        ^bb0(%p: f32, %q: f32):
          %s = arith.addf %p, %q : f32
          scf.reduce.return %s : f32
        }}
      }}
      return %r : f32
    }}"""
    assert "rows" in schedules(compile_mlir(source))
    assert_same(run(source, whole(4356)), [whole(4356).sum() + np.float32(5)])


def sweep(source, target):
    return f"""affine.for %i = 1 to 299 {{
      %p = affine.load {source}[%i - 1] : memref<300xi32>
      %q = affine.load {source}[%i + 1] : memref<300xi32>
      %s = arith.subi %p, %q : i32
      affine.store %s, {target}[%i] : memref<300xi32>
    }}"""


@pytest.mark.parametrize(
    "loop",
    [
        f"affine.for %t = 0 to 3 {{\n{sweep('%a', '%b')}\n{sweep('%b', '%a')}\n}}",
        f"""affine.for %t = 0 to 6 iter_args(%x = %a, %y = %b)
            -> (memref<300xi32>, memref<300xi32>) {{
          {sweep("%x", "%y")}
          affine.yield %y, %x : memref<300xi32>, memref<300xi32>
        }}""",
    ],
    ids=["two sweeps", "swapped buffers"],
)
def test_a_stencil_repeats_parallel_kernels(run, loop):
    source = function("%a: memref<300xi32>, %b: memref<300xi32>", loop)
    program = compile_mlir(source)
    assert set(schedules(program)) == {"parallel"}
    assert "repeat" in [command["op"] for command in walk(program.commands)]
    assert [line for line, _ in remarks(program)] == [2]
    arguments = whole(2, 300, dtype=np.int32)
    a, b = arguments.copy()
    for _ in range(3):
        b[1:-1] = a[:-2] - a[2:]
        a[1:-1] = b[:-2] - b[2:]
    assert_same(run(source, *arguments), [a, b])


@pytest.mark.parametrize(
    ("load", "store", "said"),
    [
        (
            "%i",
            "%i + 1",
            "the load on line 3 reads an element of %a that the store on line 4 "
            "wrote one step earlier (a flow dependence)",
        ),
        (
            "%i + 3",
            "%i",
            "the store on line 4 overwrites an element of %a that the load on line 3 "
            "read 3 steps earlier (an anti dependence)",
        ),
        (
            "%i + 8",
            "%i floordiv 2",
            "the store on line 4 may overwrite an element of %a that the store on line 4 "
            "wrote in an earlier step (an output dependence)",
        ),
        ("%i * 2 + 1", "%i * 2", None),
        ("%i + 8", "%i", None),
    ],
    ids=["flow", "anti", "output", "interleaved", "apart"],
)
def test_a_remark_names_the_dependence(load, store, said):
    body = f"""affine.for %i = 0 to 8 {{
      %x = affine.load %a[{load}] : memref<16xi32>
      affine.store %x, %a[{store}] : memref<16xi32>
    }}"""
    found = remarks(compile_mlir(function("%a: memref<16xi32>", body)))
    assert found == ([(2, f"this loop runs in order: {said}")] if said else [])


def test_a_long_loop_in_order_takes_several_dispatches(run):
    body = """affine.for %i = 1 to 100000 {
      %p = affine.load %a[%i - 1] : memref<100000xi32>
      %q = affine.load %a[%i] : memref<100000xi32>
      %s = arith.addi %p, %q : i32
      affine.store %s, %a[%i] : memref<100000xi32>
    }"""
    x = whole(100_000, dtype=np.int32)
    assert_same(run(function("%a: memref<100000xi32>", body), x), [x.cumsum(dtype=np.int32)])


def test_a_store_out_of_bounds_damages_nothing_and_is_found_at_opt_level_0(run):
    body = """%seven = arith.constant 7 : i32
      affine.for %i = 0 to 4 {
        %j = arith.addi %i, %n : index
        memref.store %seven, %a[%j, %i] : memref<3x4xi32>
      }
      memref.copy %b, %b : memref<4xi32> to memref<4xi32>"""
    source = function("%a: memref<3x4xi32>, %b: memref<4xi32>, %n: index", body)
    arguments = np.zeros((3, 4), np.int32), counting(4), np.int64(1)
    assert_same(run(source, *arguments), [7 * np.eye(3, 4, -1, np.int32), counting(4)])
    assert not arguments[0].any()
    with pytest.raises(
        RunError,
        match=r"line 5: .*memref.store: the index \[3, 2\] is outside a memref of shape 3x4",
    ):
        run(source, *arguments, opt_level=0)
    with pytest.raises(RunError, match=r"line 5: .*an index is outside its memref"):
        run(source, *arguments, opt_level=0, program_version=1)


def test_an_assertion_in_a_loop_fails_only_where_the_loop_reaches_it(run):
    body = """%zero = arith.constant 0 : i32
      affine.for %i = 0 to 4 {
        affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
          %x = affine.load %a[%i, %j] : memref<4x4xi32>
          %ok = arith.cmpi sgt, %x, %zero : i32
          cf.assert %ok, "not positive"
          affine.store %x, %a[%j, %i] : memref<4x4xi32>
        }
      }"""
    source, lower = function("%a: memref<4x4xi32>", body), np.tril(counting(4, 4), -1)
    assert_same(run(source, lower), [lower + lower.T])
    with pytest.raises(RunError, match="not positive"):
        run(source, lower.T.copy())
