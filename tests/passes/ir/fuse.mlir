// RUN: opt -p fuse
// A producer is computed inside its reader.

// CHECK: core.generic
// CHECK: %[[E:.*]] = math.exp
// CHECK-NEXT: arith.negf %[[E]]
// CHECK-NOT: core.generic

core.module after "fuse-attention" {
  core.function @main(%x: tensor<8xf32>) {
    %e = core.generic (i0 < 8) -> tensor<8xf32> {
      %0 = core.load %x[i0] : f32
      %e_1 = math.exp %0 : f32
      core.yield %e_1
    }
    %r = core.generic (i0 < 8) -> tensor<8xf32> {
      %0 = core.load %e[i0] : f32
      %r_1 = arith.negf %0 : f32
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
