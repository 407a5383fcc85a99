"""Small tensor programs, written by calling Python functions, for the passes and the schedules."""

import itertools

import numpy as np

from benchmarks.stablehlo import Function, Value
from compiler_bridge import compile_mlir


def tensor_type(shape):
    return f"tensor<{''.join(f'{extent}x' for extent in shape)}f32>"


def module(build, *shapes):
    """The function whose results are `build(function, *arguments)`. An extent may be "?"."""
    function = Function()
    arguments = [Value(f"%arg{k}", shape) for k, shape in enumerate(shapes)]
    results = build(function, *arguments)
    results = [results] if isinstance(results, Value) else results
    parameters = ", ".join(f"{x.name}: {tensor_type(x.shape)}" for x in arguments)
    types = ", ".join(tensor_type(x.shape) for x in results)
    end = f"return {', '.join(x.name for x in results)} : {types}"
    return "\n".join([f"func.func @main({parameters}) -> ({types}) {{", *function.lines, end, "}"])


def reshape(function, x, shape):
    return function.op(f"stablehlo.reshape {x.name}", [x], shape)


def weights(function, array):
    return function.op(f'stablehlo.constant dense<"0x{array.tobytes().hex()}">', [], array.shape)


def arrays(*shapes):
    generator = np.random.default_rng(0)
    return [generator.standard_normal(shape, np.float32) for shape in shapes]


def kinds(source, **options):
    """The schedule of each dispatch of a call."""
    program = compile_mlir(source, **options)
    return [program.kernels[command["kernel"]]["schedule"]["kind"] for command in program.commands]


def assert_close(actual, expected):
    """To within f32's rounding of a long sum, by the size of the largest element."""
    assert actual.shape == expected.shape
    np.testing.assert_allclose(actual, expected, 1e-5, 1e-5 * np.abs(expected).max(initial=0))


def every_candidate(source, **options):
    """The Programs in which each kernel has its first schedule, its second, and so on."""
    for trial in itertools.count():
        program = compile_mlir(source, tuning={"version": 1, "trial": trial}, **options)
        if trial >= max(kernel["schedule"].get("candidates", 1) for kernel in program.kernels):
            return
        yield program
