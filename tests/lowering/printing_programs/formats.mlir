func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI64(memref<?xi64>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printF64(f64)

func.func @main() {
  %c2 = arith.constant 2 : index
  %tie = arith.constant 1234565.0 : f32
  %one = memref.alloc() : memref<f32>
  memref.store %tie, %one[] : memref<f32>
  %u = memref.cast %one : memref<f32> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  %cube = memref.alloc() : memref<2x2x3xf32>
  %third = arith.constant 0.333333333 : f32
  linalg.fill ins(%third : f32) outs(%cube : memref<2x2x3xf32>)
  %v = memref.cast %cube : memref<2x2x3xf32> to memref<*xf32>
  call @printMemrefF32(%v) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%v) : (memref<*xf32>) -> ()
  %long = memref.alloc(%c2) : memref<?xi64>
  %large = arith.constant -9007199254740993 : i64
  linalg.fill ins(%large : i64) outs(%long : memref<?xi64>)
  call @printMemref1dI64(%long) : (memref<?xi64>) -> ()
  %z = memref.alloc() : memref<1xcomplex<f32>>
  %number = complex.create %third, %tie : complex<f32>
  linalg.fill ins(%number : complex<f32>) outs(%z : memref<1xcomplex<f32>>)
  %w = memref.cast %z : memref<1xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%w) : (memref<*xcomplex<f32>>) -> ()

  %half = arith.constant 0.5 : f64
  call @printF64(%half) : (f64) -> ()
  vector.print str " and "
  %odd = arith.constant dense<[0x7F800000, -0.0, 1.0e-5, 999999.5, 100000.0]> : vector<5xf32>
  vector.print %odd : vector<5xf32>
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  vector.print %bits : vector<2xi1> punctuation <comma>
  vector.print punctuation <open>
  %minus = arith.constant -1 : index
  vector.print %minus : index punctuation <close>
  %small = arith.constant dense<2.5> : vector<f16>
  vector.print %small : vector<f16>
  %byte = arith.constant -3 : i8
  vector.print %byte : i8
  return
}
