#m = affine_map<(m, n, k) -> (m, k)>
#n = affine_map<(m, n, k) -> (k, n)>
#r = affine_map<(m, n, k) -> (m, n)>
func.func private @printMemrefF32(memref<*xf32>)
memref.global "private" @cells : memref<3x4xf32> = dense<[[0., 1., 2., 3.], [10., 11., 12., 13.], [20., 21., 22., 23.]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %m = memref.get_global @cells : memref<3x4xf32>
  %u = memref.cast %m : memref<3x4xf32> to memref<*xf32>

  %some = arith.constant dense<[[1, 0, 1], [1, 1, 0]]> : vector<2x3xi1>
  %turned = vector.transfer_read %m[%c1, %c2], %pad, %some {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xf32>, vector<3x2xf32>
  vector.print %turned : vector<3x2xf32>
  %spread = vector.transfer_read %m[%c0, %c1], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<3x4xf32>, vector<2x3xf32>
  vector.print %spread : vector<2x3xf32>
  %sum = arith.constant dense<0.5> : vector<2x2xf32>
  %product = vector.contract {indexing_maps = [#m, #n, #r], iterator_types = ["parallel", "parallel", "reduction"]} %spread, %turned, %sum : vector<2x3xf32>, vector<3x2xf32> into vector<2x2xf32>
  vector.print %product : vector<2x2xf32>
  vector.transfer_write %product, %m[%c2, %c2] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x2xf32>, memref<3x4xf32>

  %mask = arith.constant dense<[1, 0, 1, 1]> : vector<4xi1>
  %other = arith.constant dense<[-5., -6., -7., -8.]> : vector<4xf32>
  %places = arith.constant dense<[6, 0, 1, 6]> : vector<4xi32>
  %gathered = vector.gather %m[%c0, %c1] [%places], %mask, %other : memref<3x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %gathered : vector<4xf32>
  vector.scatter %m[%c0, %c0] [%places], %mask, %other : memref<3x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %expanded = vector.expandload %m[%c1, %c1], %mask, %other : memref<3x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %expanded : vector<4xf32>
  vector.compressstore %m[%c2, %c0], %mask, %gathered : memref<3x4xf32>, vector<4xi1>, vector<4xf32>
  %masked = vector.maskedload %m[%c0, %c2], %mask, %other : memref<3x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%c1, %c0], %mask, %masked : memref<3x4xf32>, vector<4xi1>, vector<4xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()

  %all = vector.mask %mask { vector.reduction <mul>, %other : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %all : f32
  %zeros = arith.constant dense<100.0> : vector<2xf32>
  %rows = vector.mask %some { vector.multi_reduction <add>, %spread, %zeros [1] : vector<2x3xf32> to vector<2xf32> } : vector<2x3xi1> -> vector<2xf32>
  vector.print %rows : vector<2xf32>
  %three = vector.create_mask %c2 : vector<3xi1>
  %read = vector.mask %three { vector.transfer_read %m[%c0, %c0], %pad : memref<3x4xf32>, vector<3xf32> } : vector<3xi1> -> vector<3xf32>
  vector.print %read : vector<3xf32>

  %mixed = vector.interleave %other, %gathered : vector<4xf32> -> vector<8xf32>
  %even, %odd = vector.deinterleave %mixed : vector<8xf32> -> vector<4xf32>
  vector.print %mixed : vector<8xf32>
  vector.print %odd : vector<4xf32>
  %wide = vector.bitcast %places : vector<4xi32> to vector<2xi64>
  vector.print %wide : vector<2xi64>
  %narrow = vector.bitcast %places : vector<4xi32> to vector<8xi16>
  vector.print %narrow : vector<8xi16>
  return
}
