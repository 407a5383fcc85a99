// RUN: opt -p expand-non-finite
// A NaN's magnitude has greater bits than infinity's.

// CHECK: arith.bitcast
// CHECK: arith.constant 2139095040
// CHECK-NEXT: arith.cmpi sgt

core.module after "polyfill-builtins" {
  core.kernel @isnan_0(%in0_x: tensor<8xf32>) {
    %r = core.generic (i0 < 8) -> tensor<8xi1> {
      %0 = core.load %in0_x[i0] : f32
      %r_1 = math.isnan %0 : f32
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%x: tensor<8xf32>) {
    %r = core.dispatch @isnan_0(%x) -> tensor<8xi1> attributes {flops = 0, bytes = 64}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "i1"}]}
}
