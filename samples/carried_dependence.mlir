// Pascal's triangle, modulo 2: each cell comes from the one above it and the one to its left.
func.func @triangle(%a: memref<32x32xi32>) {
  affine.for %i = 1 to 32 {
    affine.for %j = 1 to 32 {
      %above = affine.load %a[%i - 1, %j] : memref<32x32xi32>
      %left = affine.load %a[%i, %j - 1] : memref<32x32xi32>
      %cell = arith.xori %above, %left : i32
      affine.store %cell, %a[%i, %j] : memref<32x32xi32>
    }
  }
  return
}
