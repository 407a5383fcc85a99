"""The `tensor` dialect."""

from compiler_bridge.lowering.linalg import packing
from compiler_bridge.lowering.tensor import creation, reshaping, slicing

RULES = {
    **creation.RULES,
    **reshaping.RULES,
    **slicing.RULES,
    # Their names before LLVM 21.
    "tensor.pack": packing.RULES["linalg.pack"],
    "tensor.unpack": packing.RULES["linalg.unpack"],
}
