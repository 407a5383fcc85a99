// RUN: opt -p pack-operands
// The filter is copied so that its output features lie side by side.

// CHECK: %[[FILTER:.*]] = core.generic (i0 < 3, i1 < 64, i2 < 64)
// CHECK-NEXT: core.load %w[
// CHECK: core.reduce
// CHECK: core.load %[[FILTER]][k1 * 4096 + k0 * 64 + i1]

core.module after "flatten" {
  core.function @main(%x: tensor<8x64x130xf32>) {
    %w = core.constant dense_resource<w> : tensor<64x64x3xf32>
    %r = core.generic (i0 < 8, i1 < 64, i2 < 128) -> tensor<8x64x128xf32> {
      %0 = arith.constant 0.0 : f32
      %r_1 = core.reduce (k1 < 3, k0 < 64) iter_args(%1 = %0) -> f32 {
        %2 = core.load %x[i0 * 8320 + k0 * 130 + i2 + k1] : f32
        %3 = core.load %w[i1 * 192 + k0 * 3 + k1] : f32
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
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
