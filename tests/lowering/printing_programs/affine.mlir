#diagonal = affine_set<(i, j)[n] : (i - j == 0, n - i - 1 >= 0)>
func.func private @printMemrefI32(memref<*xi32>)

func.func @main() {
  %n = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %a = memref.alloc() : memref<4x5xi32>
  affine.parallel (%i, %j) = (0, 0) to (4, min(5, symbol(%n) * 2)) {
    %x = affine.if #diagonal(%i, %j)[%n] -> i32 {
      affine.yield %one : i32
    } else {
      affine.yield %zero : i32
    }
    affine.store %x, %a[%i, %j] : memref<4x5xi32>
  }
  // A triangle, and a loop from a negative bound with a step.
  affine.for %i = 0 to 4 {
    affine.for %j = max affine_map<(i) -> (i + 1, 2)>(%i) to 5 {
      %left = affine.load %a[%i, %j - 1] : memref<4x5xi32>
      %sum = arith.addi %left, %one : i32
      affine.store %sum, %a[%i, %j] : memref<4x5xi32>
    }
  }
  affine.for %k = -5 to 4 step 3 {
    %x = arith.index_cast %k : index to i32
    affine.store %x, %a[3, (%k floordiv 3) + 2] : memref<4x5xi32>
  }
  %u = memref.cast %a : memref<4x5xi32> to memref<*xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> ()

  %total, %bits = affine.parallel (%i, %j) = (0, 0) to (4, 5) step (1, 2) reduce ("addi", "ori") -> (i32, i32) {
    %x = affine.load %a[%i, %j] : memref<4x5xi32>
    affine.yield %x, %x : i32, i32
  }
  vector.print %total : i32
  vector.print %bits : i32

  %start = arith.constant dense<1> : vector<2xi32>
  %product = affine.for %i = 0 to 3 iter_args(%so_far = %start) -> vector<2xi32> {
    %pair = affine.vector_load %a[%i, 3] : memref<4x5xi32>, vector<2xi32>
    affine.vector_store %so_far, %a[%i, 3] : memref<4x5xi32>, vector<2xi32>
    %next = arith.muli %so_far, %pair : vector<2xi32>
    affine.yield %next : vector<2xi32>
  }
  vector.print %product : vector<2xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> ()
  return
}
