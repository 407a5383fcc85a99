// tanh from -4 to 4. The pattern that comes with this sample swaps it for something cheaper.
func.func @activation(%steps: tensor<65xf32>) -> tensor<65xf32> {
  %spacing = arith.constant dense<0.125> : tensor<65xf32>
  %start = arith.constant dense<-4.0> : tensor<65xf32>
  %x = math.fma %steps, %spacing, %start : tensor<65xf32>
  %y = math.tanh %x : tensor<65xf32>
  return %y : tensor<65xf32>
}
