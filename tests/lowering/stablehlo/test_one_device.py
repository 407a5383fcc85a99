import numpy as np

X = np.float32([1, 2])


def all_gather(groups):
    return f"""%r = "stablehlo.all_gather"(%a) {{all_gather_dim = 0 : i64,
                 replica_groups = dense<{groups}> : tensor<1x2xi64>}} : ($a) -> $r"""


def shard_map(shard):
    return f"""%r = sdy.manual_computation(%a) in_shardings=[<@mesh, [{{"x"}}]>]
                   out_shardings=[<@mesh, [{{"x"}}]>] manual_axes={{"x"}} (%x: {shard}) {{
                 %y = stablehlo.negate %x : {shard}
                 sdy.return %y : {shard}
               }} : ($a) -> $a"""


def test_collectives_within_one_replica(gives):
    body = all_gather("[[0, -1]]")
    body += """
      %s = "stablehlo.collective_permute"(%a) {source_target_pairs = dense<0> : tensor<1x2xi64>}
        : ($a) -> $a
      %t = "stablehlo.collective_permute"(%a) {source_target_pairs = dense<> : tensor<0x2xi64>}
        : ($a) -> $a
      %u = stablehlo.replica_id : tensor<ui32>"""
    gives(body, [X], [X, X, 0 * X, np.uint32(0)])


def test_shardings_are_ignored(gives):
    body = shard_map("$a")
    body += """
      %s = sdy.sharding_constraint %r <@mesh, [{"x", ?}]> : $a
      sdy.sharding_group %s group_id=0 : $a
      %t = sdy.all_gather [{"x"}] %s out_sharding=<@mesh, [{}]> : $a
      %u = sdy.named_computation<"inner">(%a) (%x: $a) { sdy.return %x : $a } : ($a) -> $a"""
    gives(body, [X], [-X, -X, -X, X], after='sdy.mesh @mesh = <["x"=1]>')


def test_a_second_device_is_refused(refuses):
    refuses(all_gather("[[0, 1]]"), "2xf32", "4xf32", "involves device 1")
    refuses(shard_map("tensor<1xf32>"), "2xf32", "2xf32", "one shard of each tensor")
