import numpy as np

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from tests.kernels import arrays, assert_close, kinds, module, weights


def test_one_op_with_more_operands_and_results_than_bindings(run):
    count, type = 11, "tensor<2x3xf32>"

    def each(template):
        return ", ".join(template.format(k=k, type=type) for k in range(count))

    sums = "\n".join(f"%s{k} = arith.addf %s{k - 1}, %a{k} : f32" for k in range(1, count))
    source = f"""#id = affine_map<(i, j) -> (i, j)>
    func.func @main({each("%x{k}: {type}")}) -> ({each("{type}")}) {{
      %r:{count} = linalg.generic
          {{indexing_maps = [{each("#id, #id")}], iterator_types = ["parallel", "parallel"]}}
          ins({each("%x{k}")} : {each("{type}")}) outs({each("%x{k}")} : {each("{type}")}) {{
        ^bb0({each("%a{k}: f32")}, {each("%o{k}: f32")}):
          %s0 = arith.negf %a0 : f32
          {sums}
          linalg.yield {each("%s{k}")} : {each("f32")}
      }} -> ({each("{type}")})
      return {each("%r#{k}")} : {each("{type}")}
    }}"""
    inputs = arrays(*[(2, 3)] * count)
    expected = np.cumsum([-inputs[0], *inputs[1:]], 0)
    np.testing.assert_allclose(run(source, *inputs), expected, atol=1e-5)


def test_vectors_of_weights_share_a_binding(run):
    x, w, residual, table = arrays((67, 32), (32, 45), (67, 45), (12, 45))

    def layer(f, x, w, residual):
        y = ops.matmul(f, x, w)
        for vector in table:
            y = f.map("add", y, f.broadcast(weights(f, vector), [1], y.shape))
        return f.map("add", y, residual)

    source = module(layer, x.shape, w.shape, residual.shape)
    assert kinds(source) == ["contraction"]
    assert all(len(kernel["bindings"]) <= 8 for kernel in compile_mlir(source).kernels)
    assert_close(run(source, x, w, residual)[0], x @ w + table.sum(0) + residual)
