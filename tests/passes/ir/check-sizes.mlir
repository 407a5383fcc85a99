// RUN: opt -p check-sizes --max-tensor-elements 7
// A stored tensor may not pass the limit.

// CHECK: error: %x, a tensor<8xf32>, must be stored, and is over the limit max_tensor_elements of 7

core.module after "split-tensors" {
  core.function @main(%x: tensor<8xf32>) {
    %r = core.generic (i0 < 8) -> tensor<8xf32> {
      %0 = core.load %x[i0] : f32
      %r_1 = arith.negf %0 : f32
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
