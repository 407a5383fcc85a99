// The days in a month, from a table. Months count from 0; `leap` is 0 or 1.
func.func @days(%leap: index, %month: index) -> i32 {
  %table = arith.constant dense<[[31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31],
                                 [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]]>
      : tensor<2x12xi32>
  %days = tensor.extract %table[%leap, %month] : tensor<2x12xi32>
  return %days : i32
}
