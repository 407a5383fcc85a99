import numpy as np
import pytest

KEY = 0x0123456789ABCDEF

# What `jax.lax.rng_bit_generator` gives on a CPU in JAX 0.10: a state, the next counter, the bits.
THREEFRY = [
    (
        (KEY, 2**64 - 2),
        1,
        np.uint32([[2968789339, 3784990900], [188576916, 2901984476], [2862930057, 1798685940]]),
    ),
    (
        (5, 7),
        16,
        np.uint8([[115, 216, 69, 82, 113], [146, 162, 215, 123, 204], [107, 22, 163, 170, 108]]),
    ),
    ((5, 7), 10, np.uint16([[61811, 19781, 3953], [37592, 33362, 3370]])),
    ((5, 7), 8, np.uint32(4000641395)),
    (
        (5, 2**32 - 1),
        2**32 + 2,
        np.uint64([1449451700678878741, 15235937022100703066, 7531398906664519747]),
    ),
]
PHILOX = [
    (
        (KEY, 2**64 - 2),
        0,
        np.uint32([[172511636, 1103493126], [3598856174, 948282324], [1105943027, 812877280]]),
    ),
    ((5, 7), 9, np.uint16([[20977, 23464, 2727], [30521, 20540, 32433]])),
    (
        (5, 2**32 - 1),
        2**32 + 1,
        np.uint64([13981296384365853210, 16192731690236011287, 11335957053471811801]),
    ),
]


def generator(algorithm, bits):
    type = f"tensor<{''.join(f'{n}x' for n in bits.shape)}ui{8 * bits.itemsize}>"
    return f"""
    func.func @main(%state: tensor<2xui64>) -> (tensor<2xui64>, {type}) {{
      %next, %bits = stablehlo.rng_bit_generator %state, algorithm = {algorithm}
          : (tensor<2xui64>) -> (tensor<2xui64>, {type})
      return %next, %bits : tensor<2xui64>, {type}
    }}"""


def test_philox_rounds_are_a_loop_of_wide_products(filecheck):
    checks = "\n// CHECK: core.for\n// CHECK-COUNT-2: arith.mului_extended"
    filecheck(generator("PHILOX", np.zeros(9, np.uint32)) + checks, ["lower-to-core"])


@pytest.mark.parametrize(
    ("algorithm", "state", "counter", "wanted"),
    [*(("THREE_FRY", *case) for case in THREEFRY), *(("PHILOX", *case) for case in PHILOX)],
)
def test_bits_are_those_of_xla(run, algorithm, state, counter, wanted):
    following, bits = run(generator(algorithm, wanted), np.uint64(state))
    assert following.tolist() == [state[0], counter]
    np.testing.assert_array_equal(bits, wanted, strict=True)
