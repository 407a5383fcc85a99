// RUN: opt -p flatten
// Axes that are read in order become one.

// CHECK: core.generic (i0 < 32) -> tensor<4x8xf32>
// CHECK-NEXT: core.load %x[i0] :

core.module after "skip-inserted-zeros" {
  core.function @main(%x: tensor<4x8xf32>) {
    %r = core.generic (i0 < 4, i1 < 8) -> tensor<4x8xf32> {
      %0 = core.load %x[i0, i1] : f32
      %r_1 = arith.negf %0 : f32
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
