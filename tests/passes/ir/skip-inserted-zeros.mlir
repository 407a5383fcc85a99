// RUN: opt -p skip-inserted-zeros
// Of four taps, two land on elements, so the sum takes only those.

// CHECK: core.generic (i0 < 1, i1 < 4, i2 < 16, {{.*}} < 2)
// CHECK: core.reduce (k0 < 4, k1 < 2)

core.module after "limit-bindings" {
  core.function @main(%x: tensor<1x4x16xf32>) {
    %w = core.constant dense_resource<w> : tensor<4x4x4xf32>
    %r = core.generic (i0 < 1, i1 < 4, i2 < 32) -> tensor<1x4x32xf32> {
      %0 = arith.constant 0.0 : f32
      %1 = arith.constant 0 : i32
      %2 = arith.constant 16 : i32
      %r_1 = core.reduce (k0 < 4, k1 < 4) iter_args(%3 = %0) -> f32 {
        %4 = core.index (i2 + k1) mod 2 : i32
        %5 = arith.cmpi eq, %4, %1 : i32
        %6 = core.index (i2 + k1) floordiv 2 - 1 : i32
        %7 = arith.cmpi ult, %6, %2 : i32
        %8 = arith.andi %7, %5 : i1
        %9 = core.load %x[0, k0, (i2 + k1) floordiv 2 - 1] : f32
        %10 = arith.select %8, %9, %0 : f32
        %11 = core.load %w[i1, k0, k1] : f32
        %12 = arith.mulf %10, %11 : f32
        %13 = arith.addf %3, %12 : f32
        core.yield %13
      } combiner {
      ^bb0(%4: f32, %5: f32):
        %6 = arith.addf %4, %5 : f32
        core.yield %6
      }
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
