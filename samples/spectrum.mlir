// A tone in noise, and the strength of each frequency in it.
func.func @spectrum(%noise: tensor<600xf32>, %cycles: f32, %loudness: f32)
    -> (tensor<301xf32>, tensor<600xf32>) {
  %per_step = arith.constant 0.010471976 : f32  // 2 pi / 600
  %rate = arith.mulf %cycles, %per_step : f32
  %signal = tensor.generate {
  ^bb0(%i: index):
    %whole = arith.index_cast %i : index to i32
    %time = arith.sitofp %whole : i32 to f32
    %angle = arith.mulf %time, %rate : f32
    %tone = math.sin %angle : f32
    %hiss = tensor.extract %noise[%i] : tensor<600xf32>
    %sample = math.fma %tone, %loudness, %hiss : f32
    tensor.yield %sample : f32
  } : tensor<600xf32>

  %bins = stablehlo.fft %signal, type = RFFT, length = [600]
      : (tensor<600xf32>) -> tensor<301xcomplex<f32>>
  %strength = stablehlo.abs %bins : (tensor<301xcomplex<f32>>) -> tensor<301xf32>
  return %strength, %signal : tensor<301xf32>, tensor<600xf32>
}
