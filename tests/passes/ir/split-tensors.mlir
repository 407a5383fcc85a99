// RUN: opt -p split-tensors
// A tensor of 256 MiB becomes two that each fit in a binding.

// CHECK: core.piece{{.*}}start = 0
// CHECK: core.piece{{.*}}start = 33554432
// CHECK: core.generic (i0 < 4096, i1 < 8192)
// CHECK: core.generic (i0 < 4096, i1 < 8192)
// CHECK: core.join

core.module after "fuse-siblings" attributes {program_version = 2} {
  core.function @main(%x: tensor<8192x8192xf32>) {
    %r = core.generic (i0 < 8192, i1 < 8192) -> tensor<8192x8192xf32> {
      %0 = core.load %x[i0, i1] : f32
      %r_1 = arith.negf %0 : f32
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
