// Sobel's edge detector on a grey picture: two convolutions, and the length of the two slopes.
func.func @edges(%image: tensor<128x128xf32>) -> tensor<126x126xf32> {
  %sobel = arith.constant dense<[[-0.25, 0.0, 0.25],
                                 [-0.5,  0.0, 0.5 ],
                                 [-0.25, 0.0, 0.25]]> : tensor<3x3xf32>
  %empty = tensor.empty() : tensor<3x3xf32>
  %turned = linalg.transpose ins(%sobel : tensor<3x3xf32>) outs(%empty : tensor<3x3xf32>)
      permutation = [1, 0]

  %zeros = arith.constant dense<0.0> : tensor<126x126xf32>
  %across = linalg.conv_2d ins(%image, %sobel : tensor<128x128xf32>, tensor<3x3xf32>)
      outs(%zeros : tensor<126x126xf32>) -> tensor<126x126xf32>
  %down = linalg.conv_2d ins(%image, %turned : tensor<128x128xf32>, tensor<3x3xf32>)
      outs(%zeros : tensor<126x126xf32>) -> tensor<126x126xf32>

  %across2 = arith.mulf %across, %across : tensor<126x126xf32>
  %down2 = arith.mulf %down, %down : tensor<126x126xf32>
  %sum = arith.addf %across2, %down2 : tensor<126x126xf32>
  %steepness = math.sqrt %sum : tensor<126x126xf32>
  return %steepness : tensor<126x126xf32>
}

// Draws a white disc over grey squares. Returns its edges, and the drawing.
func.func @shapes(%radius: i32) -> (tensor<126x126xf32>, tensor<128x128xf32>) {
  %centre = arith.constant 64 : i32
  %c5 = arith.constant 5 : i32
  %black = arith.constant 0.0 : f32
  %grey = arith.constant 0.5 : f32
  %white = arith.constant 1.0 : f32
  %radius2 = arith.muli %radius, %radius : i32
  %image = tensor.generate {
  ^bb0(%row: index, %column: index):
    %y = arith.index_cast %row : index to i32
    %x = arith.index_cast %column : index to i32
    %differences = arith.xori %x, %y : i32
    %square = arith.shrui %differences, %c5 : i32
    %odd = arith.trunci %square : i32 to i1
    %ground = arith.select %odd, %grey, %black : f32

    %dx = arith.subi %x, %centre : i32
    %dy = arith.subi %y, %centre : i32
    %dx2 = arith.muli %dx, %dx : i32
    %dy2 = arith.muli %dy, %dy : i32
    %distance2 = arith.addi %dx2, %dy2 : i32
    %inside = arith.cmpi slt, %distance2, %radius2 : i32
    %pixel = arith.select %inside, %white, %ground : f32
    tensor.yield %pixel : f32
  } : tensor<128x128xf32>
  %edges = call @edges(%image) : (tensor<128x128xf32>) -> tensor<126x126xf32>
  return %edges, %image : tensor<126x126xf32>, tensor<128x128xf32>
}
