// A Gaussian blur of a colour picture of any size: down the columns, then along the rows.
func.func @blur(%image: tensor<?x?x3xf32>, %sigma: f32) -> tensor<?x?x3xf32> {
  %turned = call @blur_columns_and_turn(%image, %sigma)
      : (tensor<?x?x3xf32>, f32) -> tensor<?x?x3xf32>
  %blurred = call @blur_columns_and_turn(%turned, %sigma)
      : (tensor<?x?x3xf32>, f32) -> tensor<?x?x3xf32>
  return %blurred : tensor<?x?x3xf32>
}

// Blurs a chequerboard, each of whose colours has squares of its own size.
func.func @chequerboard(%sigma: f32) -> tensor<?x?x3xf32> {
  %c4 = arith.constant 4 : index
  %board = tensor.generate {
  ^bb0(%y: index, %x: index, %colour: index):
    %differences = arith.xori %y, %x : index
    %bit = arith.addi %colour, %c4 : index
    %square = arith.shrui %differences, %bit : index
    %on = arith.index_cast %square : index to i1
    %value = arith.uitofp %on : i1 to f32
    tensor.yield %value : f32
  } : tensor<128x192x3xf32>
  %image = tensor.cast %board : tensor<128x192x3xf32> to tensor<?x?x3xf32>
  %blurred = call @blur(%image, %sigma) : (tensor<?x?x3xf32>, f32) -> tensor<?x?x3xf32>
  return %blurred : tensor<?x?x3xf32>
}

// A weighted mean of 25 pixels in a column. The result is transposed.
func.func private @blur_columns_and_turn(%image: tensor<?x?x3xf32>, %sigma: f32)
    -> tensor<?x?x3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = arith.constant -12 : index
  %stop = arith.constant 13 : index
  %zero = arith.constant 0.0 : f32
  %minus_half = arith.constant -0.5 : f32
  %height = tensor.dim %image, %c0 : tensor<?x?x3xf32>
  %width = tensor.dim %image, %c1 : tensor<?x?x3xf32>
  %bottom = arith.subi %height, %c1 : index

  %result = tensor.generate %width, %height {
  ^bb0(%x: index, %y: index, %colour: index):
    %sums:2 = scf.for %offset = %first to %stop step %c1
        iter_args(%sum = %zero, %total = %zero) -> (f32, f32) {
      %whole = arith.index_cast %offset : index to i32
      %pixels = arith.sitofp %whole : i32 to f32
      %distance = arith.divf %pixels, %sigma : f32
      %square = arith.mulf %distance, %distance : f32
      %exponent = arith.mulf %square, %minus_half : f32
      %weight = math.exp %exponent : f32

      %wanted = arith.addi %y, %offset : index
      %below_top = arith.maxsi %wanted, %c0 : index
      %row = arith.minsi %below_top, %bottom : index
      %pixel = tensor.extract %image[%row, %x, %colour] : tensor<?x?x3xf32>

      %new_sum = math.fma %pixel, %weight, %sum : f32
      %new_total = arith.addf %total, %weight : f32
      scf.yield %new_sum, %new_total : f32, f32
    }
    %mean = arith.divf %sums#0, %sums#1 : f32
    tensor.yield %mean : f32
  } : tensor<?x?x3xf32>
  return %result : tensor<?x?x3xf32>
}
