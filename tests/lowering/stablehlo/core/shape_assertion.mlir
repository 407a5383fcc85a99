// An assertion on sizes is checked on the host, with no kernel.
// CHECK: core.require {{.*}}needs a row
// CHECK-NOT: core.check
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %enough = stablehlo.compare GE, %n, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%enough) {error_message = "needs a row"}
    : (tensor<i1>) -> ()
  return %x : tensor<?xf32>
}
