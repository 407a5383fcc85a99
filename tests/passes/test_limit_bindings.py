import numpy as np

from tests.kernels import arrays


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
