import numpy as np
import pytest

from tests.lowering.snippets import check, function, whole


def softmax(axis):
    return f"%r0 = linalg.softmax dimension({axis}) ins(%a : !a) outs(%a : !a) -> !a"


@pytest.mark.parametrize("axis", [0, 2])
def test_softmax_of_large_numbers(run, axis):
    powers = np.exp(whole(3, 2, 70))
    expected = powers / powers.sum(axis, keepdims=True)
    dynamic = "tensor<?x2x?xf32>"
    check(run, softmax(axis), [whole(3, 2, 70) + 1000], [expected], a=dynamic, r0=dynamic)


def test_softmax_is_two_reductions(filecheck):
    checks = ["core.reduce", "arith.maximumf", "math.exp", "core.reduce", "arith.divf"]
    body = "".join(f"// CHECK: {name}\n" for name in checks) + softmax(1)
    filecheck(function(body, [whole(2, 3)], [whole(2, 3)]), ["lower-to-core"])
