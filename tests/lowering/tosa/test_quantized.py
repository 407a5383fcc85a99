import numpy as np
import pytest

from tests.lowering.tosa.programs import integers, single_op


def scaled(value, multiplier, shift, twice=False):
    value, shift = value.astype(np.int64), shift.astype(np.int64)
    nudge = np.where(value < 0, -(2**30), 2**30) * (shift > 31) * twice
    return (value * multiplier + (1 << shift - 1) + nudge) >> shift


def test_scaling_is_done_in_64_bits(filecheck):
    operands = [np.int32([1, 2]), np.int32([1, 2]), np.int8([1, 2])]
    checks = """
        // CHECK: arith.muli {{.*}}i64
        // CHECK: arith.shrsi {{.*}}i64
        // CHECK: arith.trunci
    """
    filecheck(single_op("apply_scale", operands, operands[:1]) + checks, ["lower-to-core"])


@pytest.mark.parametrize("mode", ["SINGLE_ROUND", "DOUBLE_ROUND"])
def test_apply_scale(check, mode):
    value = integers(np.int32, 200)
    multiplier, shift = np.abs(value[::-1]), np.int8(31 + np.arange(200) % 5)
    wanted = scaled(value, multiplier, shift, mode == "DOUBLE_ROUND").astype(np.int32)
    check("apply_scale", [value, multiplier, shift], wanted, attributes=f"rounding_mode({mode})")


def test_rescale_per_channel_in_both_forms(check):
    x, multiplier, shift = (
        integers(np.int8, 50, 2),
        np.int32([2**30, 1234567890]),
        np.int8([29, 33]),
    )
    wanted = np.clip(scaled(x.astype(int) + 7, multiplier, shift, True) + 9, -128, 127)
    wanted = wanted.astype(np.int8)
    flags = "scale32 = true, per_channel = true"
    newer = f"{{{flags}, rounding_mode = #tosa.rounding_mode<DOUBLE_ROUND>}}"
    check("rescale", [x, multiplier, shift, (-7, "i8"), (9, "i8")], wanted, attributes=newer)
    older = f"""{{{flags}, double_round = true, input_zp = -7 : i32, output_zp = 9 : i32,
        multiplier = array<i32: 1073741824, 1234567890>, shift = array<i8: 29, 33>}}"""
    check("rescale", [x], wanted, attributes=older)


def test_rescale_reads_signless_bytes_as_unsigned(check):
    x, half = np.uint8([0, 127, 128, 255]), [(16384, "i16"), (15, "i8")]
    flags = "scale32(false) input_unsigned(true) output_unsigned(true)"
    wanted = np.uint8([136, 200, 200, 255]).view(np.int8)
    check("rescale", [x.view(np.int8), *half, (-128, "i8"), (-56, "i8")], wanted, attributes=flags)


def test_tables(check):
    x, table = integers(np.int8, 40), integers(np.int8, 256)
    check("table", [x, table], table[x.astype(int) + 128])
    x, table = np.int16([-32768, -1, 0, 77, 32767]), integers(np.int16, 513) // 2
    wanted = 128 * np.interp(x / 128 + 256, np.arange(513), table)
    check("table", [x, table], wanted.astype(np.int32))
