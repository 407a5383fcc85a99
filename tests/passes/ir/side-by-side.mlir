// RUN: opt -p side-by-side
// Two small kernels in a loop become one dispatch.

// CHECK: kernel.launch {{.*}}kind = "side by side"
// CHECK: core.repeat
// CHECK: core.dispatch {{.*}} -> (tensor<99xf32>, tensor<77xf32>)
// CHECK-NOT: core.dispatch

core.module after "schedule" {
  core.kernel @transpose_0(%in0: tensor<99xf32>) {
    %a2 = kernel.launch (group < 2, thread < 64) -> tensor<99xf32> attributes {schedule = {kind = "parallel", threads = 64, per_thread = 1}} {
    ^bb0(%out0: tensor<99xf32>):
      kernel.let item < 99 = group * 64 + thread guarded
      %0 = core.index item : i32
      %1 = arith.constant 98 : i32
      %2 = arith.cmpi ult, %0, %1 : i32
      %3 = core.load %in0[item + 1] : f32
      %4 = arith.constant 0.0 : f32
      %a2_1 = arith.select %2, %3, %4 : f32
      kernel.store %out0[item], %a2_1
      core.yield
    }
    core.yield %a2
  }
  core.kernel @transpose_1(%in0: tensor<77xf32>) {
    %b2 = kernel.launch (group < 2, thread < 64) -> tensor<77xf32> attributes {schedule = {kind = "parallel", threads = 64, per_thread = 1}} {
    ^bb0(%out0: tensor<77xf32>):
      kernel.let item < 77 = group * 64 + thread guarded
      %0 = core.index item : i32
      %1 = arith.constant 76 : i32
      %2 = arith.cmpi ult, %0, %1 : i32
      %3 = core.load %in0[item + 1] : f32
      %4 = arith.constant 0.0 : f32
      %b2_1 = arith.select %2, %3, %4 : f32
      kernel.store %out0[item], %b2_1
      core.yield
    }
    core.yield %b2
  }
  core.function @main(%x: tensor<99xf32>, %y: tensor<77xf32>) {
    %r, %r_1 = core.repeat (50) iter_args(%0 = %x, %1 = %y) -> (tensor<99xf32>, tensor<77xf32>) {
      %a2 = core.dispatch @transpose_0(%0) -> tensor<99xf32> attributes {flops = 0, bytes = 792}
      %b2 = core.dispatch @transpose_1(%1) -> tensor<77xf32> attributes {flops = 0, bytes = 616}
      core.yield %a2, %b2
    }
    core.yield %r, %r_1
  } attributes {inputs = [{name = "x", dtype = "f32"}, {name = "y", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}, {name = "result1", dtype = "f32"}]}
}
