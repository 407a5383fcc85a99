!tile = memref<8xf32, #gpu.address_space<workgroup>>

func.func @main(%x: memref<8xf32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch
      blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%me, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1)
      workgroup(%tile : !tile) {
    %after = arith.addi %me, %c1 : index
    %next = arith.remui %after, %c8 : index
    %mine = memref.load %x[%me] : memref<8xf32>
    memref.store %mine, %tile[%me] : !tile
    gpu.barrier
    %theirs = memref.load %tile[%next] : !tile
    %sum = arith.addf %mine, %theirs : f32
    // The second exchange goes here.
    memref.store %sum, %x[%me] : memref<8xf32>
    gpu.terminator
  }
  return
}
