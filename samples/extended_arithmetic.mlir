// Both halves of a 32 x 32-bit product, and a sum with its carry.
func.func @extended(%a: tensor<4xi32>, %b: tensor<4xi32>)
    -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi1>) {
  %low, %unsigned_high = arith.mului_extended %a, %b : tensor<4xi32>
  %same_low, %signed_high = arith.mulsi_extended %a, %b : tensor<4xi32>
  %sum, %carry = arith.addui_extended %a, %b : tensor<4xi32>, tensor<4xi1>
  return %low, %unsigned_high, %signed_high, %sum, %carry
      : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi1>
}
