!matrix = tensor<128x128xf32>

func.func @main(%a: !matrix, %b: !matrix) -> !matrix {
  %zeros = arith.constant dense<0.0> : !matrix
  %product = linalg.generic {
    indexing_maps = [
      affine_map<(i, j, k) -> (i, k)>,  // %a
      affine_map<(i, j, k) -> (k, j)>,  // %b
      affine_map<(i, j, k) -> (i, j)>   // the result
    ],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) {
  ^body(%x: f32, %y: f32, %sum: f32):
    %xy = arith.mulf %x, %y : f32
    %more = arith.addf %sum, %xy : f32
    linalg.yield %more : f32
  } -> !matrix
  return %product : !matrix
}
