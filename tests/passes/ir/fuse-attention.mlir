// RUN: opt -p fuse-attention
// The 128 x 128 scores are never stored.

// CHECK-NOT: tensor<1x128x128xf32>
// CHECK: core.attend (key < 128)
// CHECK-NOT: tensor<1x128x128xf32>

core.module after "batch-turns" {
  core.function @main(%q: tensor<1x128x16xf32>) {
    %0 = core.generic (i0 < 1, i1 < 128, i2 < 128) -> tensor<1x128x128xf32> {
      %1 = arith.constant 0.0 : f32
      %2 = core.reduce (k0 < 16) iter_args(%3 = %1) -> f32 {
        %4 = core.load %q[0, i1, k0] : f32
        %5 = core.load %q[0, i2, k0] : f32
        %6 = arith.mulf %4, %5 : f32
        %7 = arith.addf %3, %6 : f32
        core.yield %7
      } combiner {
      ^bb0(%4: f32, %5: f32):
        %6 = arith.addf %4, %5 : f32
        core.yield %6
      }
      core.yield %2
    }
    %1 = core.generic (i0 < 1, i1 < 128) -> tensor<1x128xf32> {
      %2 = arith.constant 0xFF800000 : f32
      %3 = core.reduce (k0 < 128) iter_args(%4 = %2) -> f32 {
        %5 = core.load %0[0, i1, k0] : f32
        %6 = arith.maximumf %4, %5 : f32
        core.yield %6
      } combiner {
      ^bb0(%5: f32, %6: f32):
        %7 = arith.maximumf %5, %6 : f32
        core.yield %7
      }
      core.yield %3
    }
    %2 = core.generic (i0 < 1, i1 < 128, i2 < 128) -> tensor<1x128x128xf32> {
      %3 = core.load %0[0, i1, i2] : f32
      %4 = core.load %1[0, i1] : f32
      %5 = arith.subf %3, %4 : f32
      core.yield %5
    }
    %3 = core.generic (i0 < 1, i1 < 128, i2 < 128) -> tensor<1x128x128xf32> {
      %4 = core.load %2[0, i1, i2] : f32
      %5 = math.exp %4 : f32
      core.yield %5
    }
    %4 = core.generic (i0 < 1, i1 < 128) -> tensor<1x128xf32> {
      %5 = arith.constant 0.0 : f32
      %6 = core.reduce (k0 < 128) iter_args(%7 = %5) -> f32 {
        %8 = core.load %3[0, i1, k0] : f32
        %9 = arith.addf %7, %8 : f32
        core.yield %9
      } combiner {
      ^bb0(%8: f32, %9: f32):
        %10 = arith.addf %8, %9 : f32
        core.yield %10
      }
      core.yield %6
    }
    %5 = core.generic (i0 < 1, i1 < 128, i2 < 128) -> tensor<1x128x128xf32> {
      %6 = core.load %3[0, i1, i2] : f32
      %7 = core.load %4[0, i1] : f32
      %8 = arith.divf %6, %7 : f32
      core.yield %8
    }
    %r = core.generic (i0 < 1, i1 < 128, i2 < 16) -> tensor<1x128x16xf32> {
      %6 = arith.constant 0.0 : f32
      %r_1 = core.reduce (k0 < 128) iter_args(%7 = %6) -> f32 {
        %8 = core.load %5[0, i1, k0] : f32
        %9 = core.load %q[0, k0, i2] : f32
        %10 = arith.mulf %8, %9 : f32
        %11 = arith.addf %7, %10 : f32
        core.yield %11
      } combiner {
      ^bb0(%8: f32, %9: f32):
        %10 = arith.addf %8, %9 : f32
        core.yield %10
      }
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "q", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
