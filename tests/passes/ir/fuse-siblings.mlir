// RUN: opt -p fuse-siblings
// A sum and a maximum share each load.

// CHECK: core.reduce (k0 < 4096) {{.*}} -> (f32, f32)
// CHECK-NEXT: core.load %x[i0, k0]
// CHECK-NOT: core.load

core.module after "fuse" {
  core.function @main(%x: tensor<4096x4096xf32>) {
    %a = core.generic (i0 < 4096) -> tensor<4096xf32> {
      %0 = arith.constant 0.0 : f32
      %a_1 = core.reduce (k0 < 4096) iter_args(%1 = %0) -> f32 {
        %2 = core.load %x[i0, k0] : f32
        %3 = arith.addf %1, %2 : f32
        core.yield %3
      } combiner {
      ^bb0(%2: f32, %3: f32):
        %4 = arith.addf %2, %3 : f32
        core.yield %4
      }
      core.yield %a_1
    }
    %b = core.generic (i0 < 4096) -> tensor<4096xf32> {
      %0 = arith.constant 0.0 : f32
      %1 = arith.constant 0xFF800000 : f32
      %2 = core.reduce (k0 < 4096) iter_args(%3 = %1) -> f32 {
        %4 = core.load %x[i0, k0] : f32
        %5 = arith.maximumf %3, %4 : f32
        core.yield %5
      } combiner {
      ^bb0(%4: f32, %5: f32):
        %6 = arith.maximumf %4, %5 : f32
        core.yield %6
      }
      %b_1 = arith.maximumf %0, %2 : f32
      core.yield %b_1
    }
    core.yield %a, %b
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}, {name = "result1", dtype = "f32"}]}
}
