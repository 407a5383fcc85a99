#pair = affine_map<(body, axis, other) -> (body, other)>
#own = affine_map<(body, axis, other) -> (body, axis)>
#others = affine_map<(body, axis, other) -> (other, axis)>

// One step of 256 bodies in a plane, each pulled by all the others.
func.func @step(%positions: tensor<256x2xf32>, %velocities: tensor<256x2xf32>,
                %dt: f32, %softening: f32) -> (tensor<256x2xf32>, tensor<256x2xf32>) {
  %mass = arith.constant 0.00390625 : f32  // 1 / 256
  %softening2 = arith.mulf %softening, %softening : f32

  // The squared distance of every pair. Softening keeps close encounters finite.
  %floor = tensor.splat %softening2 : tensor<256x256xf32>
  %distances2 = linalg.generic {
    indexing_maps = [#own, #others, #pair],
    iterator_types = ["parallel", "reduction", "parallel"]
  } ins(%positions, %positions : tensor<256x2xf32>, tensor<256x2xf32>)
    outs(%floor : tensor<256x256xf32>) {
  ^bb0(%here: f32, %there: f32, %sum: f32):
    %gap = arith.subf %there, %here : f32
    %gap2 = arith.mulf %gap, %gap : f32
    %new_sum = arith.addf %sum, %gap2 : f32
    linalg.yield %new_sum : f32
  } -> tensor<256x256xf32>

  // A weak spring to the centre keeps runaway bodies in view.
  %stiffness = arith.constant dense<-0.25> : tensor<256x2xf32>
  %spring = arith.mulf %positions, %stiffness : tensor<256x2xf32>

  // Each pair adds mass * gap / distance^3 to a body's acceleration.
  %accelerations = linalg.generic {
    indexing_maps = [#own, #others, #pair, #own],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%positions, %positions, %distances2
        : tensor<256x2xf32>, tensor<256x2xf32>, tensor<256x256xf32>)
    outs(%spring : tensor<256x2xf32>) {
  ^bb0(%here: f32, %there: f32, %distance2: f32, %sum: f32):
    %gap = arith.subf %there, %here : f32
    %nearness = math.rsqrt %distance2 : f32
    %direction = arith.mulf %gap, %nearness : f32
    %strength = arith.divf %mass, %distance2 : f32
    %pull = arith.mulf %direction, %strength : f32
    %new_sum = arith.addf %sum, %pull : f32
    linalg.yield %new_sum : f32
  } -> tensor<256x2xf32>

  %dts = tensor.splat %dt : tensor<256x2xf32>
  %new_velocities = math.fma %accelerations, %dts, %velocities : tensor<256x2xf32>
  %new_positions = math.fma %new_velocities, %dts, %positions : tensor<256x2xf32>
  return %new_positions, %new_velocities : tensor<256x2xf32>, tensor<256x2xf32>
}
