// RUN: opt -p expand-extended-arithmetic
// A sum carried if it is below an operand.

// CHECK: %[[SUM:.*]] = arith.addi %[[X:[0-9]+]]
// CHECK-NEXT: arith.cmpi ult, %[[SUM]], %[[X]]

core.module after "lower-constant-lookups" {
  core.kernel @add_0(%in0_x: tensor<8xi32>) {
    %r = core.generic (i0 < 8) -> tensor<8xi1> {
      %0 = core.load %in0_x[i0] : i32
      %s, %r_1 = arith.addui_extended %0, %0 : i32, i1
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%x: tensor<8xi32>) {
    %r = core.dispatch @add_0(%x) -> tensor<8xi1> attributes {flops = 8, bytes = 64}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "i32"}], outputs = [{name = "result0", dtype = "i1"}]}
}
