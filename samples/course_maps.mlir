func.func @main(%m: tensor<4x4xf32>, %v: tensor<4xf32>) -> tensor<4x4xf32> {
  %empty = tensor.empty() : tensor<4x4xf32>
  %sum = linalg.generic {
    indexing_maps = [
      affine_map<(i, j) -> (i, j)>,  // %m
      affine_map<(i, j) -> (j)>,     // %v
      affine_map<(i, j) -> (i, j)>   // the result
    ],
    iterator_types = ["parallel", "parallel"]
  } ins(%m, %v : tensor<4x4xf32>, tensor<4xf32>)
    outs(%empty : tensor<4x4xf32>) {
  ^body(%a: f32, %b: f32, %unused: f32):
    %c = arith.addf %a, %b : f32
    linalg.yield %c : f32
  } -> tensor<4x4xf32>
  return %sum : tensor<4x4xf32>
}
