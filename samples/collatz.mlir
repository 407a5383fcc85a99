// Halve an even number, triple an odd one and add 1: how many steps to 1, and how high on the way?
func.func @collatz(%start: i64) -> (i64, i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %end:3 = scf.while (%n = %start, %steps = %c0, %peak = %start)
      : (i64, i64, i64) -> (i64, i64, i64) {
    %more = arith.cmpi sgt, %n, %c1 : i64
    scf.condition(%more) %n, %steps, %peak : i64, i64, i64
  } do {
  ^bb0(%n: i64, %steps: i64, %peak: i64):
    %odd = arith.trunci %n : i64 to i1
    %half = arith.shrsi %n, %c1 : i64
    %triple = arith.muli %n, %c3 : i64
    %up = arith.addi %triple, %c1 : i64
    %next = arith.select %odd, %up, %half : i64
    %counted = arith.addi %steps, %c1 : i64
    %highest = arith.maxsi %peak, %next : i64
    scf.yield %next, %counted, %highest : i64, i64, i64
  }
  return %end#1, %end#2 : i64, i64
}
