SCALE = """\
func.func @scale(%x: tensor<?xf32>, %k: f32) -> (tensor<?xf32>, f32) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %ks = tensor.splat %k[%n] : tensor<?xf32>
  %y = arith.mulf %x, %ks : tensor<?xf32>
  %a = math.absf %k : f32
  return %y, %a : tensor<?xf32>, f32
}
"""
MATMUL = """\
func.func @main(%a: tensor<8x4xf32>, %b: tensor<4x2xf32>) -> tensor<8x2xf32> {
  %c = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
    : (tensor<8x4xf32>, tensor<4x2xf32>) -> tensor<8x2xf32>
  return %c : tensor<8x2xf32>
}
"""
ASSERTING = """\
func.func @main(%ok: i1) -> i1 {
  cf.assert %ok, "not ok"
  return %ok : i1
}
"""
UNSUPPORTED = """\
func.func @main(%x: f32) -> f32 {
\t%y = "made.up"(%x) : (f32) -> f32
  %z = "made.up_too"(%y) : (f32) -> f32
  return %z : f32
}
"""
WEIGHTLESS = """\
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense_resource<w> : tensor<2xf32>
  %y = arith.addf %x, %w : tensor<2xf32>
  return %y : tensor<2xf32>
}
"""
WEIGHTS = '{-# dialect_resources: { builtin: { w: "0x040000000000803F00000040" } } #-}\n'
