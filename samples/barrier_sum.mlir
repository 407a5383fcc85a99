// Each block sums 256 numbers in eight rounds. Half as many threads work in each round.
!shared = memref<256xi32, #gpu.address_space<workgroup>>

func.func @sums(%x: memref<1024xi32>, %sums: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c128 = arith.constant 128 : index
  %c256 = arith.constant 256 : index
  gpu.launch blocks(%block, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%thread, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1)
             workgroup(%partial: !shared) {
    %i = gpu.global_id x
    %own = memref.load %x[%i] : memref<1024xi32>
    memref.store %own, %partial[%thread] : !shared
    scf.for %round = %c0 to %c8 step %c1 {
      // Wait until every thread has stored what this round reads.
      gpu.barrier
      %half = arith.shrui %c128, %round : index
      %works = arith.cmpi ult, %thread, %half : index
      scf.if %works {
        %other = arith.addi %thread, %half : index
        %p = memref.load %partial[%thread] : !shared
        %q = memref.load %partial[%other] : !shared
        %sum = arith.addi %p, %q : i32
        memref.store %sum, %partial[%thread] : !shared
      }
    }
    %is_first = arith.cmpi eq, %thread, %c0 : index
    scf.if %is_first {
      %total = memref.load %partial[%c0] : !shared
      memref.store %total, %sums[%block] : memref<4xi32>
    }
    gpu.terminator
  }
  return
}
