// A smooth ramp: x / (1 + exp(-x)).
func.func @main(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %ones = arith.constant dense<1.0> : tensor<4096xf32>
  %minus = arith.negf %x : tensor<4096xf32>
  %exp = math.exp %minus : tensor<4096xf32>
  %divisor = arith.addf %ones, %exp : tensor<4096xf32>
  %y = arith.divf %x, %divisor : tensor<4096xf32>
  return %y : tensor<4096xf32>
}
