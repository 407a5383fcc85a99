// RUN: opt -p lower-storage
// Four neighbouring loads become one, and so do the stores.

// CHECK: core.load {{.*}} : vector<4xf32>
// CHECK-NOT: core.load
// CHECK: %[[ALL:.*]] = vector.from_elements
// CHECK-NEXT: kernel.store %out0[{{.*}}], %[[ALL]]

core.module after "side-by-side" {
  core.kernel @neg_0(%in0_x: tensor<65536xf32>) {
    %r = kernel.launch (group < 256, thread < 64) -> tensor<65536xf32> attributes {schedule = {kind = "parallel", threads = 64, per_thread = 4}} {
    ^bb0(%out0: tensor<65536xf32>):
      kernel.let item < 16384 = group * 64 + thread
      %0 = core.load %in0_x[item * 4] : f32
      %1 = core.load %in0_x[item * 4 + 1] : f32
      %2 = core.load %in0_x[item * 4 + 2] : f32
      %3 = core.load %in0_x[item * 4 + 3] : f32
      %r_1 = arith.negf %0 : f32
      %r_2 = arith.negf %1 : f32
      %r_3 = arith.negf %2 : f32
      %r_4 = arith.negf %3 : f32
      kernel.store %out0[item * 4], %r_1, %r_2, %r_3, %r_4
      core.yield
    }
    core.yield %r
  }
  core.function @main(%x: tensor<65536xf32>) {
    %r = core.dispatch @neg_0(%x) -> tensor<65536xf32> attributes {flops = 65536, bytes = 524288}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
