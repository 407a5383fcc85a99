// Prints as it would under mlir-runner, but every number is computed on your GPU.
func.func private @printMemrefI32(memref<*xi32>)

func.func @main() {
  vector.print str "Hello from the GPU!\n"

  %lanes = vector.step : vector<4xindex>
  %squares = arith.muli %lanes, %lanes : vector<4xindex>
  vector.print %squares : vector<4xindex>

  %table = memref.alloc() : memref<4x6xi32>
  affine.for %i = 1 to 5 {
    affine.for %j = 1 to 7 {
      %product = arith.muli %i, %j : index
      %entry = arith.index_cast %product : index to i32
      affine.store %entry, %table[%i - 1, %j - 1] : memref<4x6xi32>
    }
  }
  %any_rank = memref.cast %table : memref<4x6xi32> to memref<*xi32>
  call @printMemrefI32(%any_rank) : (memref<*xi32>) -> ()
  return
}
