// RUN: opt -p polyfill-builtins
// WGSL's own tanh gives NaN for large inputs on some devices.

// CHECK-NOT: math.tanh
// CHECK: wgsl.call @tanh_f32

core.module after "emulate-types" {
  core.kernel @tanh_0(%in0_x: tensor<8xf32>) {
    %r = core.generic (i0 < 8) -> tensor<8xf32> {
      %0 = core.load %in0_x[i0] : f32
      %r_1 = math.tanh %0 : f32
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%x: tensor<8xf32>) {
    %r = core.dispatch @tanh_0(%x) -> tensor<8xf32> attributes {flops = 8, bytes = 64}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
