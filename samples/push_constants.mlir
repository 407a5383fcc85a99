// A damped wave, shaped by five scalars of four types.
func.func @wave(%amplitude: f32, %decay: f32, %cycles: i32, %degrees: i16, %delay: index)
    -> tensor<128xf32> {
  %per_step = arith.constant 0.049087385 : f32  // 2 pi / 128
  %per_degree = arith.constant 0.017453292 : f32
  %zero = arith.constant 0.0 : f32
  %wave = tensor.generate {
  ^bb0(%i: index):
    %steps = arith.subi %i, %delay : index
    %whole = arith.index_cast %steps : index to i32
    %real = arith.sitofp %whole : i32 to f32
    %time = arith.mulf %real, %per_step : f32

    %frequency = arith.sitofp %cycles : i32 to f32
    %turn = arith.sitofp %degrees : i16 to f32
    %phase = arith.mulf %turn, %per_degree : f32
    %angle = math.fma %time, %frequency, %phase : f32
    %sine = math.sin %angle : f32

    %loss = arith.mulf %time, %decay : f32
    %damping = math.exp %loss : f32
    %height = arith.divf %amplitude, %damping : f32
    %value = arith.mulf %height, %sine : f32

    %started = arith.cmpi sge, %i, %delay : index
    %sample = arith.select %started, %value, %zero : f32
    tensor.yield %sample : f32
  } : tensor<128xf32>
  return %wave : tensor<128xf32>
}
