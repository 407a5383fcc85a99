// The sign moves from the type into the op, and division by zero sets every bit.
// CHECK: %[[ZERO:.*]] = arith.cmpi eq
// CHECK: %[[ONES:.*]] = arith.constant -1 : i32
// CHECK: %[[QUOTIENT:.*]] = arith.divui
// CHECK: arith.select %[[ZERO]], %[[ONES]], %[[QUOTIENT]]
func.func @main(%x: tensor<4xui32>, %y: tensor<4xui32>) -> tensor<4xui32> {
  %0 = stablehlo.divide %x, %y : tensor<4xui32>
  return %0 : tensor<4xui32>
}
