// Heat spreads through a plate with cold edges, from a flame that holds one point at 1.
func.func @diffuse(%start: tensor<64x64xf32>, %rate: f32, %flame_x: index, %flame_y: index)
    -> tensor<64x64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 16 : index
  %cold = arith.constant 0.0 : f32
  %hot = arith.constant 1.0 : f32
  %rates = tensor.splat %rate : tensor<64x64xf32>
  %zeros = arith.constant dense<0.0> : tensor<64x64xf32>
  %laplacian = arith.constant dense<[[0.0,  1.0, 0.0],
                                     [1.0, -4.0, 1.0],
                                     [0.0,  1.0, 0.0]]> : tensor<3x3xf32>

  %end = scf.for %step = %c0 to %steps step %c1 iter_args(%plate = %start) -> tensor<64x64xf32> {
    %framed = tensor.pad %plate low[1, 1] high[1, 1] {
    ^bb0(%y: index, %x: index):
      tensor.yield %cold : f32
    } : tensor<64x64xf32> to tensor<66x66xf32>
    %inflow = linalg.conv_2d ins(%framed, %laplacian : tensor<66x66xf32>, tensor<3x3xf32>)
        outs(%zeros : tensor<64x64xf32>) -> tensor<64x64xf32>
    %spread = math.fma %rates, %inflow, %plate : tensor<64x64xf32>
    %heated = tensor.insert %hot into %spread[%flame_y, %flame_x] : tensor<64x64xf32>
    scf.yield %heated : tensor<64x64xf32>
  }
  return %end : tensor<64x64xf32>
}
