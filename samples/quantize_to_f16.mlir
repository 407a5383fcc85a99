// Round to half precision and back: 11 bits of each number survive.
func.func @round_trip(%x: tensor<6xf32>) -> tensor<6xf32> {
  %half = arith.truncf %x : tensor<6xf32> to tensor<6xf16>
  %rounded = arith.extf %half : tensor<6xf16> to tensor<6xf32>
  return %rounded : tensor<6xf32>
}
