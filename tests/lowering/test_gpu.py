"""The gpu dialect, on wgpu and in Chromium, whose compiler checks that barriers are uniform."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.lowering.snippets import assert_same, counting

CONSTANTS = "\n".join(
    f"%c{n} = arith.constant {n} : index\n%n{n} = arith.constant {n} : i32"
    for n in (0, 1, 2, 3, 4, 8, 16, 32, 40, 64, 96, 1024)
)


def launch(
    body,
    threads="%c64",
    blocks="%c2",
    signature="%x: memref<128xi32>, %y: memref<128xi32>",
    memory="",
):
    """%t is the thread, and %i its number in the grid."""
    return f"""func.func @main({signature}) {{
      {CONSTANTS}
      gpu.launch blocks(%b, %by, %bz) in (%gx = {blocks}, %gy = %c1, %gz = %c1)
                 threads(%t, %ty, %tz) in (%sx = {threads}, %sy = %c1, %sz = %c1) {memory} {{
        %i = gpu.global_id x
        {body}
        gpu.terminator
      }}
      return
    }}"""


def each_thread(execute, body, memory=""):
    """The %r of each of 128 threads, in two blocks."""
    whole = f"""%v = memref.load %x[%i] : memref<128xi32>
                {body}
                memref.store %r, %y[%i] : memref<128xi32>"""
    [result] = execute(launch(whole, memory=memory), X, np.zeros(128, np.int32))
    return result


X = np.random.default_rng(0).integers(-99, 99, 128).astype(np.int32)
LANES = np.arange(128) % 32
SUBGROUPS = X.reshape(4, 32)


def from_lanes(lanes, exists):
    return np.where(exists, X[np.arange(128) - LANES + lanes % 32], X)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "%r = gpu.all_reduce add %v uniform {} : (i32) -> i32",
            X.reshape(2, 64).sum(1).repeat(64),
        ),
        (
            """%r = gpu.all_reduce %v {
               ^bb(%p: i32, %q: i32):
                 %most = arith.maxsi %p, %q : i32
                 gpu.yield %most : i32
               } : (i32) -> i32""",
            X.reshape(2, 64).max(1).repeat(64),
        ),
        ("%r = gpu.subgroup_reduce minsi %v : (i32) -> i32", SUBGROUPS.min(1).repeat(32)),
        (
            "%r = gpu.subgroup_reduce add %v cluster(size = 4, stride = 2) : (i32) -> i32",
            X.reshape(16, 4, 2).sum(1, keepdims=True).repeat(4, 1).ravel(),
        ),
        ("%r, %ok = gpu.shuffle xor %v, %n3, %n32 : i32", from_lanes(LANES ^ 3, True)),
        ("%r, %ok = gpu.shuffle down %v, %n8, %n32 : i32", from_lanes(LANES + 8, LANES < 24)),
        ("%r, %ok = gpu.shuffle up %v, %n2, %n32 : i32", from_lanes(LANES - 2, LANES >= 2)),
        ("%r, %ok = gpu.rotate %v, 1, 32 : i32", from_lanes(LANES + 1, True)),
        ("%r = gpu.subgroup_broadcast %v, specific_lane %n4 : i32", SUBGROUPS[:, 4].repeat(32)),
        (
            """%few = arith.cmpi ult, %t, %c40 : index
               %r = scf.if %few -> i32 {
                 %sum = gpu.subgroup_reduce add %v : (i32) -> i32
                 scf.yield %sum : i32
               } else {
                 scf.yield %n0 : i32
               }""",
            np.concatenate(
                [
                    np.repeat([x[:32].sum(), x[32:40].sum(), 0], [32, 8, 24])
                    for x in X.reshape(2, 64)
                ]
            ),
        ),
    ],
    ids=lambda value: value.split("gpu.")[1][:24] if isinstance(value, str) else "",
)
def test_threads_exchange_values(execute, body, expected):
    np.testing.assert_array_equal(each_thread(execute, body), expected)


def test_workgroup_and_private_memory(execute):
    body = """
      memref.store %v, %tile[%t] : memref<64xi32, 3>
      gpu.barrier
      %u = affine.apply affine_map<(t) -> (63 - t)>(%t)
      %w = memref.load %tile[%u] : memref<64xi32, 3>
      %k = arith.remui %t, %c2 : index
      memref.store %n0, %own[%c0] : memref<2xi32, 5>
      memref.store %w, %own[%k] : memref<2xi32, 5>
      %r = memref.load %own[%c0] : memref<2xi32, 5>"""
    memory = "workgroup(%tile: memref<64xi32, 3>) private(%own: memref<2xi32, 5>)"
    expected = X.reshape(2, 64)[:, ::-1].ravel() * (LANES % 2 == 0)
    np.testing.assert_array_equal(each_thread(execute, body, memory), expected)


def test_dynamic_shared_memory_in_a_loop_whose_start_is_the_threads(execute):
    body = """
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %tile = memref.view %bytes[%c16][] : memref<?xi8, #gpu.address_space<workgroup>>
          to memref<64xi32, #gpu.address_space<workgroup>>
      %r = scf.for %k = %t to %c96 step %c64 iter_args(%sum = %v) -> i32 {
        memref.store %sum, %tile[%t] : memref<64xi32, #gpu.address_space<workgroup>>
        gpu.barrier
        %head = memref.load %tile[%c0] : memref<64xi32, #gpu.address_space<workgroup>>
        gpu.barrier
        %more = arith.addi %sum, %head : i32
        scf.yield %more : i32
      }"""
    heads = X.reshape(2, 64)[:, :1] * np.where(np.arange(64) < 32, 3, 1)
    result = each_thread(execute, body, "dynamic_shared_memory_size %n1024")
    np.testing.assert_array_equal(result, X + heads.ravel())


def test_atomics_in_a_launch_and_in_a_parallel_loop(execute):
    update = """
      %v = memref.load %x[%i] : memref<128xi32>
      %k = affine.apply affine_map<(i) -> (i mod 3)>(%i)
      %f = arith.sitofp %v : i32 to f32
      %0 = memref.atomic_rmw addi %v, %sums[%k] : (i32, memref<3xi32>) -> i32
      %1 = memref.atomic_rmw maximumf %f, %most[%k] : (f32, memref<3xf32>) -> f32"""
    signature = "%x: memref<128xi32>, %sums: memref<3xi32>, %most: memref<3xf32>"
    loop = f"func.func @main({signature}) {{\nscf.forall (%i) in (128) {{{update}}}\nreturn\n}}"
    expected = [
        np.int32([X[k::3].sum() for k in range(3)]),
        np.float32([X[k::3].max() for k in range(3)]),
    ]
    for source in (launch(update, signature=signature), loop):
        assert_same(execute(source, X, np.zeros(3, np.int32), np.zeros(3, np.float32)), expected)


def test_a_launch_keeps_its_threads():
    body = "memref.store %n1, %y[%i] : memref<128xi32>"
    [kernel] = compile_mlir(launch(body, "%c32", "%c4")).kernels
    assert "@workgroup_size(32)" in kernel["wgsl"]


def test_a_block_past_the_limit_runs_where_its_threads_are_independent(run):
    body = "%v = arith.index_cast %i : index to i32\nmemref.store %v, %y[%i] : memref<2048xi32>"
    source = launch(body, "%c1024", signature="%y: memref<2048xi32>")
    assert_same(run(source, np.zeros(2048, np.int32)), [counting(2048) - 1])


def test_a_grid_past_the_limit_runs(run):
    body = """%v = arith.index_cast %i : index to i32
              memref.store %v, %y[%i] : memref<?xi32>
              gpu.barrier"""
    source = launch(body, "%c2", "%n", "%y: memref<?xi32>, %n: index")
    assert_same(run(source, np.zeros(140_000, np.int32), np.int64(70_000)), [counting(140_000) - 1])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            launch("gpu.barrier", "%c1024"),
            "together, but the limit maxComputeInvocationsPerWorkgroup is 256",
        ),
        (
            launch("gpu.barrier", memory="workgroup(%big: memref<8192xf32, 3>)"),
            "the limit maxComputeWorkgroupStorageSize is 16384",
        ),
        (
            launch("""%v = memref.load %x[%i] : memref<128xi32>
                      scf.for %k = %n0 to %v step %n1 : i32 { gpu.barrier }"""),
            "all take the same steps",
        ),
        ("func.func @main() {\ngpu.barrier\nreturn\n}", "must stand in a gpu.launch"),
    ],
    ids=["threads", "memory", "divergent", "outside"],
)
def test_what_cannot_be_launched_is_refused(refusal, source, message):
    [error] = refusal(source)
    assert message in error.message


def test_a_kernel_calls_a_function_on_memory_that_the_host_copies(run):
    source = f"""
    module attributes {{gpu.container_module}} {{
      gpu.module @kernels {{
        func.func @twice(%v: i32) -> i32 {{
          %r = arith.addi %v, %v : i32
          return %r : i32
        }}
        gpu.func @double(%m: memref<4x8xi32>) kernel {{
          %row = gpu.thread_id y
          %column = gpu.thread_id x
          %v = memref.load %m[%row, %column] : memref<4x8xi32>
          %r = func.call @twice(%v) : (i32) -> i32
          memref.store %r, %m[%row, %column] : memref<4x8xi32>
          gpu.return
        }}
      }}
      func.func @main(%x: memref<4x8xi32>) {{
        {CONSTANTS}
        %t0 = gpu.wait async
        %m, %t1 = gpu.alloc async [%t0] () : memref<4x8xi32>
        %t2 = gpu.memset async [%t1] %m, %n3 : memref<4x8xi32>, i32
        gpu.wait [%t2]
        scf.for %k = %c0 to %c2 step %c1 {{
          gpu.launch_func @kernels::@double blocks in (%c1, %c1, %c1)
              threads in (%c8, %c2, %c1) args(%m : memref<4x8xi32>)
        }}
        gpu.memcpy %x, %m : memref<4x8xi32>, memref<4x8xi32>
        gpu.dealloc %m : memref<4x8xi32>
        return
      }}
    }}"""
    expected = np.repeat(np.int32([12, 12, 3, 3]), 8).reshape(4, 8)
    assert_same(run(source, np.zeros((4, 8), np.int32)), [expected])


@pytest.mark.parametrize("barrier", ["", "gpu.barrier"])
def test_threads_print(barrier):
    body = f'{barrier}\ngpu.printf "thread %lld of block %d\\n", %t, %b : index, index'
    module = load(compile_mlir(launch(body, "%c3", signature="")))
    module()
    lines, expected = (
        module.printed.splitlines(),
        [f"thread {t} of block {b}" for b in range(2) for t in range(3)],
    )
    # Threads that do not work together print in order.
    assert (sorted(lines, key=expected.index) if barrier else lines) == expected
