#same = affine_map<(i) -> (i)>
func.func private @printMemrefF32(memref<*xf32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<5x5xf32>
  %c = memref.alloc() : memref<5x5xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%a : memref<5x5xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.subi %i, %j : index
    %n = arith.index_cast %k : index to i32
    %x = arith.sitofp %n : i32 to f32
    linalg.yield %x : f32
  }
  linalg.fill ins(%zero : f32) outs(%c : memref<5x5xf32>)
  // Tiles of two, of which the last is short.
  scf.for %i = %c0 to %c5 step %c2 {
    scf.for %k = %c0 to %c5 step %c2 {
      %m = affine.min affine_map<(i) -> (2, 5 - i)>(%i)
      %n = affine.min affine_map<(i) -> (2, 5 - i)>(%k)
      %x = memref.subview %a[%i, %k] [%m, %n] [1, 1] : memref<5x5xf32> to memref<?x?xf32, strided<[5, 1], offset: ?>>
      %y = memref.subview %a[%k, 0] [%n, 5] [1, 1] : memref<5x5xf32> to memref<?x5xf32, strided<[5, 1], offset: ?>>
      %z = memref.subview %c[%i, 0] [%m, 5] [1, 1] : memref<5x5xf32> to memref<?x5xf32, strided<[5, 1], offset: ?>>
      %local = memref.alloc(%n) : memref<?x5xf32>
      memref.copy %y, %local : memref<?x5xf32, strided<[5, 1], offset: ?>> to memref<?x5xf32>
      linalg.matmul ins(%x, %local : memref<?x?xf32, strided<[5, 1], offset: ?>>, memref<?x5xf32>) outs(%z : memref<?x5xf32, strided<[5, 1], offset: ?>>)
    }
  }
  %u = memref.cast %c : memref<5x5xf32> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()

  // The input is the output moved by one, so each step sees the step before, and prints it.
  %early = memref.subview %c[0, 0] [1, 4] [1, 1] : memref<5x5xf32> to memref<4xf32, strided<[1]>>
  %late = memref.subview %c[0, 1] [1, 4] [1, 1] : memref<5x5xf32> to memref<4xf32, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%early : memref<4xf32, strided<[1]>>) outs(%late : memref<4xf32, strided<[1], offset: 1>>) {
  ^bb0(%x: f32, %y: f32):
    %sum = arith.addf %x, %y : f32
    vector.print %sum : f32
    linalg.yield %sum : f32
  }

  %t = bufferization.to_tensor %a restrict : memref<5x5xf32> to tensor<5x5xf32>
  %squares = arith.mulf %t, %t : tensor<5x5xf32>
  bufferization.materialize_in_destination %squares in restrict writable %c : (tensor<5x5xf32>, memref<5x5xf32>) -> ()
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  return
}
