// RUN: opt -p expand-dispatches
// A very long dispatch is cut into pieces, each told its first workgroup. Its flops are made up.

// CHECK: core.function @main
// CHECK: core.dispatch @[[PIECE:[a-z_0-9]+_piece]]({{.*}}) push_constants(0)
// CHECK-NEXT: core.dispatch @[[PIECE]]({{.*}}) push_constants({{[1-9][0-9]*}})

core.module after "reuse-buffers" {
  core.kernel @neg_0(%in0_x: tensor<4096xf32>) {
    %r = kernel.launch (group < 64, thread < 64) -> tensor<4096xf32> attributes {schedule = {kind = "parallel", threads = 64, per_thread = 1}} {
    ^bb0(%out0: tensor<4096xf32>):
      kernel.let item < 4096 = group * 64 + thread
      %0 = core.load %in0_x[item] : f32
      %r_1 = arith.negf %0 : f32
      kernel.store %out0[item], %r_1
      core.yield
    }
    core.yield %r
  }
  core.function @main(%x: tensor<4096xf32>) {
    %0 = core.buffer 16384 bytes : tensor<4096xf32> attributes {fixed = false}
    core.dispatch @neg_0(%x, %0) attributes {flops = 274877906944, bytes = 32768, written = [tensor<4096xf32>]}
    core.yield %0
  } attributes {result_types = [tensor<4096xf32>], inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
