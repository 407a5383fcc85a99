// Each block of 16x16 threads makes one tile of the result, from tiles that it fetches together.
!matrix = memref<256x256xf32>
!tile = memref<16x16xf32, #gpu.address_space<workgroup>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @tiled(%a: !matrix, %b: !matrix, %c: !matrix)
        workgroup(%tile_a: !tile, %tile_b: !tile) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c16 = arith.constant 16 : index
      %c256 = arith.constant 256 : index
      %zero = arith.constant 0.0 : f32
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %column = gpu.global_id x
      %row = gpu.global_id y
      %total = scf.for %start = %c0 to %c256 step %c16 iter_args(%so_far = %zero) -> f32 {
        // Each thread fetches one element of each tile.
        %across = arith.addi %start, %x : index
        %down = arith.addi %start, %y : index
        %from_a = memref.load %a[%row, %across] : !matrix
        %from_b = memref.load %b[%down, %column] : !matrix
        memref.store %from_a, %tile_a[%y, %x] : !tile
        memref.store %from_b, %tile_b[%y, %x] : !tile
        gpu.barrier
        %more = scf.for %k = %c0 to %c16 step %c1 iter_args(%sum = %so_far) -> f32 {
          %p = memref.load %tile_a[%y, %k] : !tile
          %q = memref.load %tile_b[%k, %x] : !tile
          %product = arith.mulf %p, %q : f32
          %next = arith.addf %sum, %product : f32
          scf.yield %next : f32
        }
        // No thread may overwrite the tiles while another still reads them.
        gpu.barrier
        scf.yield %more : f32
      }
      memref.store %total, %c[%row, %column] : !matrix
      gpu.return
    }
  }

  func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) {
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    gpu.launch_func @kernels::@tiled blocks in (%c16, %c16, %c1) threads in (%c16, %c16, %c1)
        args(%a : !matrix, %b : !matrix, %c : !matrix)
    return
  }
}
