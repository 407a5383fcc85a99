func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %turns = arith.constant 2 : index
  %half = arith.constant dense<0.5> : tensor<4xf32>
  %roots = scf.for %turn = %zero to %turns step %one
      iter_args(%guess = %x) -> tensor<4xf32> {
    %other = arith.divf %x, %guess : tensor<4xf32>
    %both = arith.addf %guess, %other : tensor<4xf32>
    %better = arith.mulf %both, %half : tensor<4xf32>
    scf.yield %better : tensor<4xf32>
  }
  return %roots : tensor<4xf32>
}
