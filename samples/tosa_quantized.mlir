// An 8-bit layer: a product that sums in 32 bits, a rescale back to 8, and a ReLU.
func.func @layer(%x: tensor<1x2x4xi8>) -> tensor<1x2x3xi8> {
  %weights = tosa.const values(dense<[[[ 90, -35,  12],
                                       [-20, 127,  64],
                                       [ 45,   8, -99],
                                       [  3, -60,  77]]]> : tensor<1x4x3xi8>)
      : () -> tensor<1x4x3xi8>
  %input_zero = tosa.const values(dense<-10> : tensor<1xi8>) : () -> tensor<1xi8>
  %weight_zero = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %sums = tosa.matmul %x, %weights, %input_zero, %weight_zero
      : (tensor<1x2x4xi8>, tensor<1x4x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3xi32>

  // 1717986918 / 2^38 is a scale of 1 / 160.
  %multiplier = tosa.const values(dense<1717986918> : tensor<1xi32>) : () -> tensor<1xi32>
  %shift = tosa.const values(dense<38> : tensor<1xi8>) : () -> tensor<1xi8>
  %sum_zero = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %output_zero = tosa.const values(dense<5> : tensor<1xi8>) : () -> tensor<1xi8>
  %scaled = tosa.rescale %sums, %multiplier, %shift, %sum_zero, %output_zero {
    scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false,
    input_unsigned = false, output_unsigned = false
  } : (tensor<1x2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>)
      -> tensor<1x2x3xi8>

  %result = tosa.clamp %scaled {min_val = 5 : i8, max_val = 127 : i8}
      : (tensor<1x2x3xi8>) -> tensor<1x2x3xi8>
  return %result : tensor<1x2x3xi8>
}
