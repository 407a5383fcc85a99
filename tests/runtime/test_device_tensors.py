"""Tensors that stay on the device, in every runtime."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from compiler_bridge import compile_mlir
from compiler_bridge.program.format import walk
from compiler_bridge.runtime import RunError
from compiler_bridge.runtime.elements import HOST_DTYPES, OWN_DTYPES, to_stored
from tests.runtime import programs
from tests.runtime.programs import N, argument, dispatch, kernel, program, tensor

f32, i32 = np.float32, np.int32

WRITE_ROW = """func.func @main(%cache: tensor<64x32xf32> ATTRIBUTES, %row: tensor<1x32xf32>,
    %at: tensor<i32>) -> tensor<64x32xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %new = stablehlo.dynamic_update_slice %cache, %row, %at, %zero
    : (tensor<64x32xf32>, tensor<1x32xf32>, tensor<i32>, tensor<i32>) -> tensor<64x32xf32>
  return %new : tensor<64x32xf32>
}"""
APPEND = """func.func @main(%cache: tensor<?x4xf32>, %row: tensor<1x4xf32>) -> tensor<?x4xf32> {
  %new = tensor.concat dim(0) %cache, %row : (tensor<?x4xf32>, tensor<1x4xf32>) -> tensor<?x4xf32>
  return %new : tensor<?x4xf32>
}"""
ALIASES = """func.func @main(%x: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %w = arith.constant dense<[7.0, 8.0]> : tensor<2xf32>
  %y = arith.addf %x, %x : tensor<2xf32>
  return %x, %w, %y, %y : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}"""


def test_results_feed_later_calls_and_earlier_ones_keep_their_values(engine):
    module, tensors = engine.load(programs.scaling()), [engine.to_device(f32([1, 2]))]
    for _ in range(4):
        tensors += module.call(tensors[-1], engine.to_device(np.array(2, f32)))
    assert [x.numpy().tolist() for x in tensors] == [[1, 2], [4, 6], [10, 14], [22, 30], [46, 62]]
    assert module(tensors[1], f32(1))[0].tolist() == [6, 8]


def test_each_result_has_memory_of_its_own(engine):
    module, x = engine.load(compile_mlir(ALIASES)), engine.to_device(f32([1, 2]))
    results = module.call(x)
    x.destroy()
    for result in [results.pop(2), *module.call(f32([5, 5]))]:
        result.destroy()
    assert module(f32([0, 0]))[1].tolist() == [7, 8]
    module.destroy()
    assert [each.numpy().tolist() for each in results] == [[1, 2], [7, 8], [2, 4]]
    with pytest.raises(RunError, match="this tensor has been destroyed"):
        x.numpy()


def test_an_argument_that_is_not_donated_is_never_changed(engine):
    module, x = engine.load(programs.counting()), engine.to_device(np.array(5, i32))
    assert [module.call(x, i32(1))[0].numpy() for _ in range(2)] == [105, 105]


@pytest.mark.parametrize(
    ("attributes", "donate"),
    [
        ("", ["cache"]),
        ("", [0]),
        ("{jax.buffer_donor = true}", []),
        ("{tf.aliasing_output = 0}", []),
    ],
)
def test_writing_a_row_of_a_donated_cache_touches_one_row(attributes, donate):
    compiled = compile_mlir(WRITE_ROW.replace("ATTRIBUTES", attributes), donate=donate)
    [command] = walk(compiled.commands)
    assert command["bytes"] < 3 * 32 * 4
    assert compiled.outputs[0]["buffer"] == compiled.inputs[0]["buffer"]


def test_a_donated_cache_is_updated_with_no_new_buffer_or_bind_group(engine):
    module = engine.load(compile_mlir(WRITE_ROW.replace("ATTRIBUTES", ""), donate=["cache"]))
    wanted = np.zeros((64, 32), f32)
    first = cache = engine.to_device(wanted)
    for at in range(6):
        counts, wanted[at] = engine.counts(), at + 1
        [cache] = module.call(cache, wanted[at : at + 1], i32(at))
        assert at == 0 or engine.counts() == counts
    assert_array_equal(cache.numpy(), wanted)
    with pytest.raises(RunError, match=r"argument 1 \(cache\).* was donated"):
        module.call(first, wanted[:1], i32(0))


def test_a_cache_that_grows_by_a_row_needs_no_new_buffer_or_bind_group(engine):
    module = engine.load(compile_mlir(APPEND, donate=["cache"]))
    rows = np.arange(120, dtype=f32).reshape(30, 4)
    cache = engine.to_device(rows[:2])
    for at in range(2, 30):
        counts = engine.counts()
        [cache] = module.call(cache, rows[at : at + 1])
        assert_array_equal(cache.numpy(), rows[: at + 1])
        assert at < 5 or engine.counts() == counts


def test_a_donated_tensor_cannot_be_given_twice(engine):
    source = APPEND.replace("?x4xf32>, ", "1x4xf32>, ")
    module, x = (
        engine.load(compile_mlir(source, donate=[0])),
        engine.to_device(np.ones((1, 4), f32)),
    )
    with pytest.raises(RunError, match="cannot be another argument too"):
        module.call(x, x)
    assert x.numpy().sum() == 4


def test_a_failed_assertion_is_raised_by_the_results_of_that_call_alone(engine):
    module = engine.load(programs.asserting())
    [before], [failed], [after] = (module.call(i32(x)) for x in (1, -1, 2))
    [derived] = engine.load(programs.counting()).call(failed, i32(1))
    assert (before.numpy(), after.numpy()) == (1, 2)
    for spoiled in (derived, failed, failed):
        with pytest.raises(RunError, match="line 4: assertion failed: x is negative") as caught:
            spoiled.numpy()
        assert caught.value.kind == "assertion"


@pytest.mark.parametrize("dtype", [name for name, own in OWN_DTYPES.items() if own.itemsize < 4])
def test_packed_tensors_travel_at_their_own_width(engine, dtype):
    codes = np.arange(255, dtype=np.uint8) % (2 if dtype == "i1" else 16 if "i4" in dtype else 255)
    own = np.repeat(codes, OWN_DTYPES[dtype].itemsize).view(OWN_DTYPES[dtype])
    with np.errstate(invalid="ignore"):
        values = own.astype(HOST_DTYPES[dtype])
    values = values[~np.isnan(values)]
    count, raw = len(values), to_stored(values, dtype, "packed")
    packed = {"storage": "packed"}
    module = engine.load(
        program(
            [raw.size, {"bytes": raw.size, "role": "constant", "constant": 0}],
            constants=[{"dtype": dtype, "count": count, "data": raw, "resource": None, **packed}],
            inputs=[argument(0, [count], dtype) | packed],
            outputs=[tensor(k, [count], dtype) | packed for k in (0, 1)]
            + [tensor(0, [raw.size], "ui8") | packed],
            version=2,
        )
    )
    for given in (values, engine.to_device(values, dtype)):
        *results, stored = module(given)
        assert stored.tobytes() == raw.tobytes()
        for result in results:
            assert_array_equal(result, values, strict=True)


def test_a_narrow_tensor_is_widened_for_a_program_that_stores_words(engine):
    module = engine.load(programs.copying(3, "i8", "i32", 3))
    assert module.call(engine.to_device(np.int8([-1, 2, 3])))[0].numpy().tolist() == [-1, 2, 3]


def test_a_size_chooses_among_kernels(load):
    choice = {"op": "choose", "size": ["+", N, -2], "then": [dispatch(0, [0])]}
    chooser = replace(
        programs.counting(),
        kernels=[kernel(f"x[0] = {value};", x="read_write") for value in (10, 20)],
        commands=[choice | {"otherwise": [dispatch(1, [0])]}],
        version=2,
    )
    module = load(chooser)
    assert [module(i32(0), i32(n))[0] for n in (1, 2, 1)] == [20, 10, 20]
