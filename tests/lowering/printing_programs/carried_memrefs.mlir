// Memrefs that loops carry and branches choose stay views of the buffers that they came from.
func.func @show(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

func.func @shift(%from: memref<4xi32>, %to: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %from[(%i + 1) mod 4] : memref<4xi32>
    %k = arith.index_cast %i : index to i32
    %y = arith.addi %x, %k : i32
    affine.store %y, %to[%i] : memref<4xi32>
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  %c = memref.alloc() : memref<4xi32>
  linalg.fill ins(%one : i32) outs(%a : memref<4xi32>)
  linalg.fill ins(%seven : i32) outs(%c : memref<4xi32>)
  %two:2 = scf.for %t = %c0 to %c5 step %c1 iter_args(%x = %a, %y = %b) -> (memref<4xi32>, memref<4xi32>) {
    func.call @shift(%x, %y) : (memref<4xi32>, memref<4xi32>) -> ()
    scf.yield %y, %x : memref<4xi32>, memref<4xi32>
  }
  call @show(%two#0) : (memref<4xi32>) -> ()
  %three:3 = scf.for %t = %c0 to %c5 step %c1 iter_args(%x = %a, %y = %b, %z = %c) -> (memref<4xi32>, memref<4xi32>, memref<4xi32>) {
    func.call @shift(%x, %y) : (memref<4xi32>, memref<4xi32>) -> ()
    scf.yield %y, %z, %x : memref<4xi32>, memref<4xi32>, memref<4xi32>
  }
  call @show(%three#0) : (memref<4xi32>) -> ()
  call @show(%b) : (memref<4xi32>) -> ()

  %first = memref.load %a[%c0] : memref<4xi32>
  %large = arith.cmpi sgt, %first, %seven : i32
  %chosen = arith.select %large, %b, %c : memref<4xi32>
  memref.store %seven, %chosen[%c1] : memref<4xi32>
  call @show(%b) : (memref<4xi32>) -> ()
  call @show(%c) : (memref<4xi32>) -> ()

  %grown = scf.for %t = %c0 to %c5 step %c1 iter_args(%x = %a) -> memref<4xi32> {
    %head = memref.load %x[%c0] : memref<4xi32>
    %odd = arith.trunci %head : i32 to i1
    %next = scf.if %odd -> memref<4xi32> {
      %new = memref.alloc() : memref<4xi32>
      func.call @shift(%x, %new) : (memref<4xi32>, memref<4xi32>) -> ()
      scf.yield %new : memref<4xi32>
    } else {
      memref.store %seven, %x[%c0] : memref<4xi32>
      scf.yield %x : memref<4xi32>
    }
    scf.yield %next : memref<4xi32>
  }
  call @show(%grown) : (memref<4xi32>) -> ()
  call @show(%a) : (memref<4xi32>) -> ()
  return
}
