"""What both runtimes must do alike."""

from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from compiler_bridge.runtime import RunError
from compiler_bridge.runtime.elements import HOST_DTYPES, OWN_DTYPES, WORD_DTYPES
from tests.runtime import programs
from tests.runtime.programs import N, argument, dispatch, kernel, program, tensor

f32, i32 = np.float32, np.int32


def extremes(dtype):
    host, own = HOST_DTYPES[dtype], OWN_DTYPES[dtype]
    if host.kind in "iu":
        return np.array([ml_dtypes.iinfo(own).min, ml_dtypes.iinfo(own).max, 1], host)
    if dtype.startswith("f8"):
        return np.array([ml_dtypes.finfo(own).min, ml_dtypes.finfo(own).max, np.nan], host)
    return np.array([-1.5 + 2j if host.kind == "c" else -1.5, 0, np.inf], host)


@pytest.mark.parametrize("dtype", HOST_DTYPES)
def test_every_type_travels_as_an_argument_and_as_a_constant(load, dtype):
    values = extremes(dtype)
    (result,) = load(programs.copying(3, dtype, dtype, 3 * WORD_DTYPES[dtype].itemsize // 4))(
        values
    )
    assert_array_equal(result, values, strict=True)
    packed = values.astype(OWN_DTYPES[dtype])
    (result,) = load(programs.holding(dtype, 3, packed.tobytes()))()
    assert_array_equal(result, values, strict=True)


@pytest.mark.parametrize(
    ("dtype", "wanted"), [("i1", [0, 1]), ("i8", [-2, 1]), ("ui16", [0x01FE, 0x0101])]
)
def test_a_narrow_result_is_the_low_bits_of_its_word(load, dtype, wanted):
    assert load(programs.copying(2, "i32", dtype, 2))(i32([0x701FE, 0x70101]))[0].tolist() == wanted


def test_results_of_mixed_widths_are_read_together(load):
    types = [([1], "i32"), ([1], "i64"), ([0, 5], "f32"), ([], "i8")]
    module = load(
        program(
            [8] * 4,
            inputs=[argument(k, *each) for k, each in enumerate(types)],
            outputs=[tensor(k, *each) for k, each in enumerate(types)],
        )
    )
    inputs = [i32([7]), np.int64([-(2**40)]), np.zeros((0, 5), f32), np.int8(-3)]
    for result, given in zip(module(*inputs), inputs, strict=True):
        assert_array_equal(result, given, strict=True)


def test_one_module_serves_any_size_and_any_scalar(load):
    module = load(programs.scaling())
    for count, factor in [(3, 2), (3, -0.5), (700, 4), (0, 1), (2, 3)]:
        x = np.arange(count, dtype=f32)
        assert_array_equal(module(x, f32(factor))[0], x * factor + count, strict=True)


def test_each_dispatch_has_its_own_push_constants(load):
    sizes = [["//", -7, N], ["%", -7, N], ["//", 5, 0], ["%", 5, 0], ["min", 1, N], ["max", 1, N]]
    words = [{"size": size} for size in [*sizes, 2**32 + 5]] + [{"input": 1, "word": 1}]
    module = load(
        program(
            [32],
            inputs=[argument(None, []), argument(None, [], "i64")],
            outputs=[tensor(0, [8])],
            sizes=[{"input": 0, "axis": None}],
            kernels=[kernel("y[push[0].x] = push[1].x;", push_constants=5, y="read_write")],
            commands=[dispatch(0, [0], 1, [{"size": k}] * 4 + [w]) for k, w in enumerate(words)],
        )
    )
    assert module(i32(2), np.int64(9 << 32))[0].tolist() == [-4, 1, 0, 0, 1, 2, 5, 9]


@pytest.mark.parametrize("count", [-1, 0, 1, 50])
def test_nested_counted_loops(load, count):
    assert load(programs.counting())(i32(5), i32(count))[0] == 5 + 100 * max(count, 0)


def test_a_loop_and_a_branch_read_their_conditions(load):
    module = load(programs.collatz())
    assert [module(i32(x))[0] for x in (6, 1, 3)] == [8, 0, 7]


def test_setup_runs_at_load_on_the_resources_given(load):
    module = load(programs.weighted(), resources={"w": f32([1, 2]).tobytes()})
    for _ in range(2):
        assert [each.tolist() for each in module(f32([10, 20]))] == [[12, 24], [24, 48]]


@pytest.mark.parametrize(
    ("resources", "message"),
    [({}, "dense_resource<w> are missing"), ({"w": b"1234"}, "dense_resource<w> has 4 bytes")],
)
def test_bad_resources_are_named(load, resources, message):
    with pytest.raises(RunError, match=message):
        load(programs.weighted(), resources=resources)


def test_a_failed_assertion_names_its_line_and_is_forgotten(load):
    module = load(programs.asserting())
    with pytest.raises(RunError, match="line 4: assertion failed: x is negative"):
        module(i32(-1))
    assert module(i32(3))[0] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([f32([1])], r"@main takes 2 arguments \(\?xf32, f32\)"),
        ([f32([[1]]), f32(1)], r"argument 1 \(x\): expected \?xf32.* got 1x1xf"),
        ([f32([1]), np.float64(1)], r"argument 2 \(x\): expected f32.* got f(loat)?64"),
        ([np.zeros(1001, f32), f32(1)], "line 3: x is too long"),
    ],
)
def test_wrong_arguments_are_named_and_do_no_harm(load, arguments, message):
    module = load(programs.scaling())
    with pytest.raises(RunError, match=message):
        module(*arguments)
    assert module(f32([2]), f32(3))[0].tolist() == [7]


def test_a_tensor_too_large_for_the_adapter_does_no_harm(load):
    module = load(
        program(
            [4, ["*", N, N]],
            inputs=[argument(0, [])],
            outputs=[tensor(0, [])],
            commands=[{"op": "copy", "source": 0, "target": 1, "bytes": 4}],
            sizes=[{"input": 0, "axis": None}],
        )
    )
    assert module(i32(9))[0] == 9
    with pytest.raises(RunError, match="too large for this adapter"):
        module(i32(2**24))
    assert module(i32(9))[0] == 9


def test_a_grid_too_large_for_the_adapter(load):
    wide = replace(programs.counting(), commands=[dispatch(0, [0], ["*", N, 4])])
    with pytest.raises(RunError, match=r"line 7: .* too large for this adapter"):
        load(wide)(i32(0), i32(2**30))


def test_a_broken_shader_is_reported(load):
    with pytest.raises(RunError, match=r"(?s)line 7: .*kernel tested.*unheard_of") as caught:
        load(program([], kernels=[kernel("unheard_of();")]))
    assert caught.value.kind == "shader"


def test_an_invalid_dispatch_never_reads_back_as_zeros(load):
    aliased = replace(programs.asserting(), commands=[dispatch(0, [0, 0])])
    with pytest.raises(RunError, match="WebGPU failed"):
        load(aliased)(i32(1))


@pytest.mark.parametrize("engine", ["native", "chromium"], indirect=True)
def test_subgroups_need_their_directive_on_one_engine_only(load):
    summing = kernel("x[0] = subgroupAdd(x[0]) + 1;", header="enable subgroups;", x="read_write")
    module = load(replace(programs.counting(), features=["subgroups"], kernels=[summing]))
    assert module(i32(1), i32(1))[0] == 101


def test_a_missing_feature_is_named(load):
    with pytest.raises(RunError, match="telepathy"):
        load(program([], features=["telepathy"]))


def test_a_destroyed_module_says_so(load):
    module = load(programs.asserting())
    module.destroy()
    with pytest.raises(RunError, match="destroyed"):
        module(i32(1))
