"""IREE's own ops, as its samples and iree-turbine's lowered exports have them."""

import numpy as np

from tests.lowering.snippets import assert_same, whole

WITH_FENCES = """
util.global private @bias = dense<[10.0, 20.0]> : tensor<2xf32>
util.func public @forward$async(%x: !hal.buffer_view, %wait: !hal.fence, %done: !hal.fence)
    -> !hal.buffer_view {
  %n = hal.buffer_view.dim<%x : !hal.buffer_view>[0] : index
  %t = hal.tensor.import wait(%wait) => %x "input0" : !hal.buffer_view -> tensor<?x2xf32>{%n}
  %p = util.global.address @bias : !util.ptr<tensor<2xf32>>
  %b = util.global.load.indirect %p : !util.ptr<tensor<2xf32>> -> tensor<2xf32>
  %y = flow.dispatch.region -> (tensor<?x2xf32>{%n}) {
    %wide = linalg.broadcast ins(%b : tensor<2xf32>) outs(%t : tensor<?x2xf32>) dimensions = [0]
    %sum = arith.addf %t, %wide : tensor<?x2xf32>
    flow.return %sum : tensor<?x2xf32>
  }
  %ready = hal.tensor.barrier join(%y : tensor<?x2xf32>) => %done : !hal.fence
  %r = hal.tensor.export %ready : tensor<?x2xf32>{%n} -> !hal.buffer_view
  util.return %r : !hal.buffer_view
}
util.func public @forward(%x: !hal.buffer_view) -> !hal.buffer_view attributes {iree.abi.stub} {
  %none = util.null : !hal.fence
  %forever = arith.constant -1 : i32
  %c0 = arith.constant 0 : index
  %device = hal.devices.get %c0 : !hal.device
  %fence = hal.fence.create device(%device : !hal.device) flags("None") : !hal.fence
  %r = util.call @forward$async(%x, %none, %fence)
      : (!hal.buffer_view, !hal.fence, !hal.fence) -> !hal.buffer_view
  %status = hal.fence.await until([%fence]) timeout_millis(%forever) flags("None") : i32
  util.return %r : !hal.buffer_view
}
"""


def test_a_function_of_buffer_views_takes_and_gives_tensors(run):
    assert_same(run(WITH_FENCES, whole(3, 2)), [whole(3, 2) + np.float32([10, 20])])
