// Graphs of blocks: early returns, two exits from an inner loop, a switch, and blocks out of order.
func.func @classify(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %ten = arith.constant 10 : i32
  %negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %negative, ^early, ^choose
^early:
  return %zero : i32
^choose:
  cf.switch %x : i32, [default: ^join(%x : i32), 1: ^join(%ten : i32), 2: ^double, 3: ^double]
^join(%r: i32):
  return %r : i32
^double:
  %d = arith.addi %x, %x : i32
  cf.br ^join(%d : i32)
}

// The first i and j below 10 whose product is the target. A row ends where it passes the target.
func.func @factors(%target: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %ten = arith.constant 10 : i32
  cf.br ^row(%two : i32)
^found:
  return %i, %j : i32, i32
^row(%i: i32):
  %more = arith.cmpi slt, %i, %ten : i32
  cf.cond_br %more, ^column(%two : i32), ^none
^column(%j: i32):
  %p = arith.muli %i, %j : i32
  %hit = arith.cmpi eq, %p, %target : i32
  cf.cond_br %hit, ^found, ^miss
^miss:
  %j1 = arith.addi %j, %one : i32
  %short = arith.cmpi slt, %p, %target : i32
  %inside = arith.cmpi slt, %j1, %ten : i32
  %go = arith.andi %short, %inside : i1
  cf.cond_br %go, ^column(%j1 : i32), ^next
^next:
  vector.print %p : i32
  %i1 = arith.addi %i, %one : i32
  cf.br ^row(%i1 : i32)
^none:
  return %one, %target : i32, i32
^unreached:
  cf.br ^none
}

func.func @main() {
  %first = arith.constant -1 : i32
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  cf.br ^body(%first : i32)
^body(%x: i32):
  %kind = func.call @classify(%x) : (i32) -> i32
  vector.print %kind : i32
  %next = arith.addi %x, %one : i32
  %done = arith.cmpi eq, %next, %five : i32
  cf.cond_br %done, ^after, ^body(%next : i32)
^after:
  %target = arith.muli %next, %five : i32
  %i, %j = func.call @factors(%target) : (i32) -> (i32, i32)
  vector.print %i : i32
  vector.print %j : i32
  return
}
