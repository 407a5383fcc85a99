// RUN: opt -p schedule
// A matmul gets tiles in workgroup memory, between barriers.

// CHECK-NOT: core.generic
// CHECK: kernel.launch {{.*}}kind = "contraction"
// CHECK: kernel.alloc workgroup
// CHECK: kernel.alloc workgroup
// CHECK: core.for
// CHECK: kernel.barrier workgroup
// CHECK: kernel.load %lhs_tile
// CHECK: kernel.barrier workgroup

core.module after "expand-non-finite" {
  core.kernel @matmul_0(%in0_a: tensor<128x128xf32>, %in1_b: tensor<128x128xf32>) {
    %r = core.generic (i0 < 128, i1 < 128) -> tensor<128x128xf32> {
      %0 = arith.constant 0.0 : f32
      %r_1 = core.reduce (k0 < 128) iter_args(%1 = %0) -> f32 {
        %2 = core.load %in0_a[i0 * 128 + k0] : f32
        %3 = core.load %in1_b[k0 * 128 + i1] : f32
        %4 = arith.mulf %2, %3 : f32
        %5 = arith.addf %1, %4 : f32
        core.yield %5
      } combiner {
      ^bb0(%2: f32, %3: f32):
        %4 = arith.addf %2, %3 : f32
        core.yield %4
      }
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%a: tensor<128x128xf32>, %b: tensor<128x128xf32>) {
    %r = core.dispatch @matmul_0(%a, %b) -> tensor<128x128xf32> attributes {flops = 4194304, bytes = 196608}
    core.yield %r
  } attributes {inputs = [{name = "a", dtype = "f32"}, {name = "b", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
