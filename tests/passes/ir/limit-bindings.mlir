// RUN: opt -p limit-bindings
// Eight operands and a result are one buffer too many, so seven are packed in one.

// CHECK: %[[PACKED:.*]] = core.generic (i0 < 56)
// CHECK: core.generic (i0 < 8)
// CHECK: core.load %[[PACKED]][i0]
// CHECK: core.load %[[PACKED]][i0 + 48]

core.module after "check-sizes" {
  core.function @main(%x0: tensor<8xf32>, %x1: tensor<8xf32>, %x2: tensor<8xf32>, %x3: tensor<8xf32>, %x4: tensor<8xf32>, %x5: tensor<8xf32>, %x6: tensor<8xf32>, %x7: tensor<8xf32>) {
    %r = core.generic (i0 < 8) -> tensor<8xf32> {
      %0 = core.load %x0[i0] : f32
      %1 = core.load %x1[i0] : f32
      %2 = core.load %x2[i0] : f32
      %3 = core.load %x3[i0] : f32
      %4 = core.load %x4[i0] : f32
      %5 = core.load %x5[i0] : f32
      %6 = core.load %x6[i0] : f32
      %7 = core.load %x7[i0] : f32
      %s1 = arith.addf %0, %1 : f32
      %s2 = arith.addf %s1, %2 : f32
      %s3 = arith.addf %s2, %3 : f32
      %s4 = arith.addf %s3, %4 : f32
      %s5 = arith.addf %s4, %5 : f32
      %s6 = arith.addf %s5, %6 : f32
      %s7 = arith.addf %s6, %7 : f32
      core.yield %s7
    }
    core.yield %r
  } attributes {inputs = [{name = "x0", dtype = "f32"}, {name = "x1", dtype = "f32"}, {name = "x2", dtype = "f32"}, {name = "x3", dtype = "f32"}, {name = "x4", dtype = "f32"}, {name = "x5", dtype = "f32"}, {name = "x6", dtype = "f32"}, {name = "x7", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
