"""Memrefs at a function's edge, and the ops that `printing_programs` cannot show on mlir-runner."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.lowering.snippets import assert_same, counting


def test_written_arguments_follow_the_results_in_order(run):
    source = """
    func.func @clear(%m: memref<?xi32>) {
      %zero = arith.constant 0 : i32
      linalg.fill ins(%zero : i32) outs(%m : memref<?xi32>)
      return
    }
    func.func @entry(%a: memref<3xi32>, %b: memref<3xi32>,
                     %c: memref<3xi32, strided<[2], offset: 1>>) -> memref<3xi32> {
      memref.copy %a, %c : memref<3xi32> to memref<3xi32, strided<[2], offset: 1>>
      %view = memref.cast %a : memref<3xi32> to memref<?xi32>
      call @clear(%view) : (memref<?xi32>) -> ()
      return %b : memref<3xi32>
    }"""
    a, b, c = counting(3, 3)
    assert_same(run(source, a, b, c), [b, 0 * a, a])
    assert a.tolist() == [1, 2, 3]


def test_a_global_lasts_from_call_to_call():
    module = load(
        compile_mlir("""
    memref.global @count : memref<i32> = dense<5>
    func.func @main(%step: i32) -> i32 {
      %m = memref.get_global @count : memref<i32>
      %old = memref.atomic_rmw addi %step, %m[] : (i32, memref<i32>) -> i32
      return %old : i32
    }""")
    )
    assert [module(np.int32(2))[0] for _ in range(2)] == [5, 7]
    module.reset()
    assert module(np.int32(2))[0] == 5


def test_transfers_and_a_layout_that_is_a_map(run):
    source = """
    func.func @main(%a: memref<2x4xi32>, %b: memref<8xi32>) {
      %c0 = arith.constant 0 : index
      %c3 = arith.constant 3 : index
      %tag = memref.alloc() : memref<1xi32>
      %fast = memref.alloc() : memref<2x3xi32, affine_map<(i, j) -> (i * 3 + j)>, 1>
      affine.dma_start %a[0, 2], %fast[1, 0], %tag[0], %c3
          : memref<2x4xi32>, memref<2x3xi32, affine_map<(i, j) -> (i * 3 + j)>, 1>, memref<1xi32>
      affine.dma_wait %tag[0], %c3 : memref<1xi32>
      %c1 = arith.constant 1 : index
      memref.dma_start %fast[%c1, %c0], %b[%c3], %c3, %tag[%c0]
          : memref<2x3xi32, affine_map<(i, j) -> (i * 3 + j)>, 1>, memref<8xi32>, memref<1xi32>
      memref.dma_wait %tag[%c0], %c3 : memref<1xi32>
      return
    }"""
    expected = np.int32([0, 0, 0, 3, 4, 5, 0, 0])
    assert_same(run(source, counting(2, 4), np.zeros(8, np.int32)), [expected])


def test_deallocation_tells_which_memrefs_are_owned(run):
    source = """
    func.func @main(%a: memref<2xi32>, %c: i1) -> (i1, i1) {
      %b = bufferization.clone %a : memref<2xi32> to memref<2xi32>
      %owned:2 = bufferization.dealloc (%b : memref<2xi32>) if (%c)
          retain (%a, %b : memref<2xi32>, memref<2xi32>)
      return %owned#0, %owned#1 : i1, i1
    }"""
    assert_same(run(source, counting(2), np.bool_(True)), [np.bool_(False), np.bool_(True)])


def test_scans_and_a_reduction_with_a_comma_before_its_flags(run):
    source = """
    func.func @main(%v: vector<2x3xi32>, %s: vector<2xi32>, %f: vector<2xf32>)
        -> (vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, f32) {
      %with:2 = vector.scan <add>, %v, %s {inclusive = true, reduction_dim = 1}
          : vector<2x3xi32>, vector<2xi32>
      %without:2 = vector.scan <mul>, %v, %s {inclusive = false, reduction_dim = 1}
          : vector<2x3xi32>, vector<2xi32>
      %sum = vector.reduction <add>, %f, fastmath<reassoc> : vector<2xf32> into f32
      return %with#0, %with#1, %without#0, %sum
          : vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, f32
    }"""
    sums, products = np.int32([[1, 3, 6], [4, 9, 15]]), np.int32([[1, 1, 2], [2, 8, 40]])
    results = run(source, counting(2, 3), counting(2), np.float32([1, 2]))
    assert_same(results, [sums, sums[:, -1], products, np.float32(3)])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "%g = memref.get_global @k : memref<i32>\nmemref.store %x, %g[] : memref<i32>",
            "@k is constant",
        ),
        ('"memref.load"(%x) : (i32) -> i32', "expected a memref, but found i32"),
        ('"arith.addi"(%m, %m) : (memref<4xi32>, memref<4xi32>) -> i32', "a tensor or a scalar"),
        ("memref.cast %m : memref<4xi32> to memref<5xi32>", "must be equal"),
        (
            """%v = affine.load %m[0] : memref<4xi32>
               %n = arith.index_cast %v : i32 to index
               %a = memref.alloc(%n) : memref<?xf32>""",
            "buffers are sized before a call starts",
        ),
    ],
    ids=["constant", "no memref", "a memref", "cast", "size from data"],
)
def test_what_is_refused(refusal, body, message):
    source = f"""memref.global constant @k : memref<i32> = dense<1>
                 func.func @main(%m: memref<4xi32>, %x: i32) {{\n{body}\nreturn\n}}"""
    [error] = refusal(source)
    assert message in error.message
