// RUN: opt -p replace-push-constants
// A push constant is a lane of a uniform buffer at group 3.

// CHECK-NOT: hal.interface.constant.load
// CHECK: hal.interface.binding.subspan{{.*}}set = 3, binding = 0
// CHECK: vector.extract %{{.*}}[0]
// CHECK-NEXT: arith.bitcast

core.module after "outline-kernels" {
  core.kernel @neg_0() {
    %0 = hal.interface.constant.load[0] : f32
    %r = core.generic () -> tensor<f32> {
      %r_1 = arith.negf %0 : f32
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%x: f32) {
    %r = core.dispatch @neg_0() push_constants(argument(0, 0)) -> tensor<f32> attributes {flops = 1, bytes = 4}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
