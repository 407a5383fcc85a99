// For each point c, how many rounds of z = z * z + c it takes for z to leave the circle of radius 2.
func.func @mandelbrot(%centre_x: f32, %centre_y: f32, %zoom: f32, %rounds: i32)
    -> tensor<256x384x3xf32> {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %zero = arith.constant 0.0 : f32
  %four = arith.constant 4.0 : f32
  %middle_x = arith.constant 191.5 : f32
  %middle_y = arith.constant 127.5 : f32
  %widest_pixel = arith.constant 0.009765625 : f32
  %magnification = math.exp2 %zoom : f32
  %pixel = arith.divf %widest_pixel, %magnification : f32

  %counts = tensor.generate {
  ^bb0(%row: index, %column: index):
    %row32 = arith.index_cast %row : index to i32
    %column32 = arith.index_cast %column : index to i32
    %down = arith.sitofp %row32 : i32 to f32
    %across = arith.sitofp %column32 : i32 to f32
    %dx = arith.subf %across, %middle_x : f32
    %dy = arith.subf %middle_y, %down : f32
    %cx = math.fma %dx, %pixel, %centre_x : f32
    %cy = math.fma %dy, %pixel, %centre_y : f32

    %end:3 = scf.while (%x = %zero, %y = %zero, %n = %c0) : (f32, f32, i32) -> (f32, f32, i32) {
      %x2 = arith.mulf %x, %x : f32
      %length2 = math.fma %y, %y, %x2 : f32
      %near = arith.cmpf ole, %length2, %four : f32
      %early = arith.cmpi slt, %n, %rounds : i32
      %go_on = arith.andi %near, %early : i1
      scf.condition(%go_on) %x, %y, %n : f32, f32, i32
    } do {
    ^bb0(%x: f32, %y: f32, %n: i32):
      %sum = arith.addf %x, %y : f32
      %difference = arith.subf %x, %y : f32
      %twice = arith.addf %x, %x : f32
      %new_x = math.fma %sum, %difference, %cx : f32
      %new_y = math.fma %twice, %y, %cy : f32
      %new_n = arith.addi %n, %c1 : i32
      scf.yield %new_x, %new_y, %new_n : f32, f32, i32
    }
    // A point that never left is in the set, and is drawn black.
    %left = arith.cmpi slt, %end#2, %rounds : i32
    %count = arith.select %left, %end#2, %c0 : i32
    tensor.yield %count : i32
  } : tensor<256x384xi32>

  // Red, green and blue each rise and fall at their own rate.
  %rates = arith.constant dense<[0.05, 0.08, 0.14]> : tensor<3xf32>
  %picture = tensor.generate {
  ^bb0(%row: index, %column: index, %colour: index):
    %count = tensor.extract %counts[%row, %column] : tensor<256x384xi32>
    %rate = tensor.extract %rates[%colour] : tensor<3xf32>
    %time = arith.sitofp %count : i32 to f32
    %angle = arith.mulf %time, %rate : f32
    %wave = math.sin %angle : f32
    %brightness = math.absf %wave : f32
    tensor.yield %brightness : f32
  } : tensor<256x384x3xf32>
  return %picture : tensor<256x384x3xf32>
}
