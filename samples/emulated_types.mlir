// Squares in four types that WGSL does not have.
func.func @squares(%byte: tensor<3xi8>, %long: tensor<3xi64>, %brain: tensor<3xbf16>,
                   %re: tensor<3xf32>, %im: tensor<3xf32>)
    -> (tensor<3xi8>, tensor<3xi64>, tensor<3xbf16>, tensor<3xf32>, tensor<3xf32>) {
  %wrapped = stablehlo.multiply %byte, %byte : tensor<3xi8>
  %exact = stablehlo.multiply %long, %long : tensor<3xi64>
  %rounded = stablehlo.multiply %brain, %brain : tensor<3xbf16>

  %z = stablehlo.complex %re, %im : tensor<3xcomplex<f32>>
  %square = stablehlo.multiply %z, %z : tensor<3xcomplex<f32>>
  %real = stablehlo.real %square : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  %imaginary = stablehlo.imag %square : (tensor<3xcomplex<f32>>) -> tensor<3xf32>

  return %wrapped, %exact, %rounded, %real, %imaginary
      : tensor<3xi8>, tensor<3xi64>, tensor<3xbf16>, tensor<3xf32>, tensor<3xf32>
}
