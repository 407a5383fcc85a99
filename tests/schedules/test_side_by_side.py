from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from tests.kernels import arrays, assert_close, kinds, module

SHAPES = (1, 96), (96, 96), (40, 96)


def layers(f, x, square, narrow):
    results = []
    for _ in range(5):
        results += [ops.matmul(f, x, narrow, (False, True)), f.map("negate", ops.transpose(f, x))]
        x = f.map("tanh", ops.matmul(f, x, square, (False, True)))
    return [*results, x]


def test_kernels_that_do_not_need_each_other_share_a_dispatch(anywhere):
    source, (x, square, narrow) = module(layers, *SHAPES), arrays(*SHAPES)
    assert kinds(source) == ["side by side"] * 5
    found = anywhere(source, x, square / 8, narrow)
    for result, plain in zip(
        found, anywhere(source, x, square / 8, narrow, opt_level=0), strict=True
    ):
        assert_close(result, plain)


def test_no_more_are_merged_than_the_bindings_allow():
    def build(f, *xs):
        return [f.map("exponential", x) for x in xs]

    program = compile_mlir(module(build, *[(k,) for k in range(1, 14)]))
    assert max(len(kernel["bindings"]) for kernel in program.kernels) == 8
    assert len(program.commands) == 4
