// RUN: opt -p emulate-types
// A bf16 is held in an f32, and rounded after each op.

// CHECK: %[[PRODUCT:.*]] = arith.mulf {{.*}} : f32
// CHECK-NEXT: wgsl.call @quantize_to_bf16(%[[PRODUCT]])

core.module after "keep-float-order" {
  core.kernel @mul_0(%in0_x: tensor<8xbf16>) {
    %r = core.generic (i0 < 8) -> tensor<8xbf16> {
      %0 = core.load %in0_x[i0] : bf16
      %r_1 = arith.mulf %0, %0 : bf16
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%x: tensor<8xbf16>) {
    %r = core.dispatch @mul_0(%x) -> tensor<8xbf16> attributes {flops = 8, bytes = 64}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "bf16"}], outputs = [{name = "result0", dtype = "bf16"}]}
}
