// Every kind of view of one buffer, each written through and read through another.
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" constant @table : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %mark = arith.constant -1 : i32
  %table = memref.get_global @table : memref<3x4xi32>
  %a = memref.alloc() : memref<3x4xi32>
  memref.copy %table, %a : memref<3x4xi32> to memref<3x4xi32>

  %column = memref.subview %a[0, %c1] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: ?>>
  memref.store %mark, %column[%c2] : memref<3xi32, strided<[4], offset: ?>>
  %turned = memref.transpose %a (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %u = memref.cast %turned : memref<4x3xi32, strided<[1, 4]>> to memref<*xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> ()

  %flat = memref.collapse_shape %a [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %odd = memref.subview %flat[1] [6] [2] : memref<12xi32> to memref<6xi32, strided<[2], offset: 1>>
  %rows = memref.expand_shape %odd [[0, 1]] output_shape [2, 3] : memref<6xi32, strided<[2], offset: 1>> into memref<2x3xi32, strided<[6, 2], offset: 1>>
  %v = memref.cast %rows : memref<2x3xi32, strided<[6, 2], offset: 1>> to memref<*xi32>
  call @printMemrefI32(%v) : (memref<*xi32>) -> ()

  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %rows : memref<2x3xi32, strided<[6, 2], offset: 1>> -> memref<i32>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#1], strides: [%strides#0] : memref<i32> to memref<?xi32, strided<[?], offset: ?>>
  %x = memref.load %again[%c1] : memref<?xi32, strided<[?], offset: ?>>
  vector.print %x : i32

  %shape = memref.alloca() : memref<2xindex>
  memref.store %c6, %shape[%c0] : memref<2xindex>
  memref.store %c2, %shape[%c1] : memref<2xindex>
  %pairs = memref.reshape %a(%shape) : (memref<3x4xi32>, memref<2xindex>) -> memref<?x?xi32>
  %y = memref.load %pairs[%c2, %c1] : memref<?x?xi32>
  vector.print %y : i32
  %back = memref.cast %v : memref<*xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %n = memref.dim %back, %c1 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  vector.print %n : index

  %short = memref.alloc() : memref<2xi32>
  linalg.fill ins(%mark : i32) outs(%short : memref<2xi32>)
  %long = memref.realloc %short(%c6) : memref<2xi32> to memref<?xi32>
  %z = memref.load %long[%c1] : memref<?xi32>
  vector.print %z : i32

  // Bytes, seen as floats and as wider integers.
  %bytes = memref.alloc() : memref<16xi8>
  %c8 = arith.constant 8 : index
  %floats = memref.view %bytes[%c8][] : memref<16xi8> to memref<2xf32>
  %wide = memref.view %bytes[%c0][] : memref<16xi8> to memref<2xi64>
  %one = arith.constant 1.0 : f32
  linalg.fill ins(%one : f32) outs(%floats : memref<2xf32>)
  %bits = memref.load %wide[%c1] : memref<2xi64>
  vector.print %bits : i64
  %old = memref.atomic_rmw addf %one, %floats[%c0] : (f32, memref<2xf32>) -> f32
  %new = memref.generic_atomic_rmw %floats[%c0] : memref<2xf32> {
  ^bb0(%now: f32):
    %twice = arith.addf %now, %now : f32
    memref.atomic_yield %twice : f32
  }
  %last = memref.load %floats[%c0] : memref<2xf32>
  vector.print %last : f32
  return
}
