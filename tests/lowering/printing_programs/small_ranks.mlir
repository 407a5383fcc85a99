// Rank 0, memrefs of vectors, and the scf ops on buffers.
func.func private @printMemrefF32(memref<*xf32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant -1.0 : f32
  %two = arith.constant 2.0 : f32
  %cell = memref.alloca() : memref<f32>
  %only = vector.broadcast %two : f32 to vector<f32>
  vector.transfer_write %only, %cell[] : vector<f32>, memref<f32>
  %back = vector.transfer_read %cell[], %pad : memref<f32>, vector<f32>
  vector.print %back : vector<f32>

  %rows = memref.alloc() : memref<3xvector<4xf32>>
  %lanes = arith.constant dense<[1., 2., 3., 4.]> : vector<4xf32>
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%row = %lanes) -> vector<4xf32> {
    memref.store %row, %rows[%i] : memref<3xvector<4xf32>>
    %head = vector.extract %row[%i] : f32 from vector<4xf32>
    %turned = vector.shuffle %row, %lanes [3, 0, 5, 1] : vector<4xf32>, vector<4xf32>
    %next = vector.insert %head, %turned[%i] : f32 into vector<4xf32>
    scf.yield %next : vector<4xf32>
  }
  vector.print %last : vector<4xf32>
  %whole = vector.type_cast %rows : memref<3xvector<4xf32>> to memref<vector<3x4xf32>>
  %all = memref.load %whole[] : memref<vector<3x4xf32>>
  vector.print %all : vector<3x4xf32>

  %spaced = memref.alloc() : memref<3x4xf32>
  vector.transfer_write %all, %spaced[%c0, %c0] : vector<3x4xf32>, memref<3x4xf32>
  %sums = memref.alloc() : memref<3xf32>
  linalg.fill ins(%two : f32) outs(%sums : memref<3xf32>)
  linalg.reduce { arith.addf } ins(%spaced : memref<3x4xf32>) outs(%sums : memref<3xf32>) dimensions = [1]
  linalg.dot ins(%sums, %sums : memref<3xf32>, memref<3xf32>) outs(%cell : memref<f32>)
  %total = memref.load %cell[] : memref<f32>
  vector.print %total : f32

  scf.for %i = %c0 to %c3 step %c1 {
    scf.index_switch %i
    case 1 {
      memref.store %pad, %sums[%i] : memref<3xf32>
      scf.yield
    }
    default {
      memref.alloca_scope {
        %x = memref.load %sums[%i] : memref<3xf32>
        vector.print %x : f32
      }
    }
  }
  // A loop whose test stores and prints.
  scf.while : () -> () {
    %x = memref.load %cell[] : memref<f32>
    %y = arith.divf %x, %two : f32
    memref.store %y, %cell[] : memref<f32>
    %u = memref.cast %cell : memref<f32> to memref<*xf32>
    func.call @printMemrefF32(%u) : (memref<*xf32>) -> ()
    %first = memref.load %sums[%c0] : memref<3xf32>
    %more = arith.cmpf ogt, %y, %first : f32
    scf.condition(%more)
  } do {
    %x = memref.load %sums[%c0] : memref<3xf32>
    %y = arith.mulf %x, %two : f32
    memref.store %y, %sums[%c0] : memref<3xf32>
    scf.yield
  }
  return
}
