import numpy as np
import pytest

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.kernels import arrays, assert_close, every_candidate, kinds, module, reshape


def masked(f, scores, window, fill):
    """Each query sees its own key and the `window - 1` before it, counted from the last."""
    *_, queries, keys = shape = scores.shape
    row, column = (f.op(f"stablehlo.iota dim = {len(shape) - k}", [], shape) for k in (2, 1))
    back = f.map("subtract", f.map("add", row, keys - queries), column)
    off_centre = f.map("abs", f.map("subtract", back, (window - 1) / 2))
    limit, filler = (f.broadcast(f.constant(x), [], shape) for x in (f"{window / 2:.1f}", fill))
    test = f"tensor<{'x'.join(map(str, shape))}x"
    f.lines.append(
        f"%seen = stablehlo.compare LT, {off_centre.name}, {limit.name} "
        f": ({test}f32>, {test}f32>) -> {test}i1>"
    )
    f.lines.append(
        f"%masked = stablehlo.select %seen, {scores.name}, {filler.name} : {test}i1>, {test}f32>"
    )
    return ops.Value("%masked", shape)


def attention(window=None, fill="0xFF800000"):
    def build(f, q, k, v):
        scores = f.map("multiply", ops.matmul(f, q, ops.transpose(f, k)), 0.25)
        return ops.matmul(
            f, ops.softmax(f, masked(f, scores, window, fill) if window else scores), v
        )

    return build


def expected(q, k, v, window=None, fill=-np.inf):
    scores = q.astype(np.float64) @ k.swapaxes(-1, -2) * 0.25
    if window:
        back = np.arange(q.shape[-2])[:, None] + k.shape[-2] - q.shape[-2] - np.arange(k.shape[-2])
        scores = np.where((back >= 0) & (back < window), scores, fill)
    with np.errstate(invalid="ignore"):
        weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True) @ v


def shapes_of(queries, keys, depth, columns, heads=2):
    return (heads, queries, depth), (heads, keys, depth), (heads, keys, columns)


@pytest.mark.parametrize(
    ("sizes", "window"),
    [
        ((70, 131, 23, 37), None),
        ((150, 150, 16, 80), 40),
        ((1, 300, 20, 24), 9),
        ((3, 67, 7, 5), None),
    ],
    ids=str,
)
def test_attention_is_one_kernel(anywhere, sizes, window):
    source, inputs = module(attention(window), *shapes_of(*sizes)), arrays(*shapes_of(*sizes))
    assert kinds(source) == ["attention"]
    assert_close(anywhere(source, *inputs)[0], expected(*inputs, window))


def test_every_candidate_gives_the_same_result():
    shapes = shapes_of(21, 140, 8, 140, heads=1)
    for program in every_candidate(module(attention(70), *shapes)):
        assert_close(load(program)(*arrays(*shapes))[0], expected(*arrays(*shapes), 70))


def test_one_program_serves_every_length():
    source = """func.func @main(%q: tensor<1x?x8xf32>, %k: tensor<1x?x8xf32>, %v: tensor<1x?x8xf32>)
        -> tensor<1x?x8xf32> {
      %r = tm_tensor.attention {scale = 0.25 : f32}
        ins(%q, %k, %v : tensor<1x?x8xf32>, tensor<1x?x8xf32>, tensor<1x?x8xf32>)
        outs(%q : tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
      return %r : tensor<1x?x8xf32>
    }"""
    program = compile_mlir(source, program_version=2)
    assert {kernel["schedule"]["kind"] for kernel in program.kernels} == {"attention"}
    loaded = load(program)
    for queries, keys in [(1, 1), (1, 300), (8, 5), (9, 64), (70, 65)]:
        inputs = arrays(*shapes_of(queries, keys, 8, 8, heads=1))
        assert_close(loaded(*inputs)[0], expected(*inputs))


@pytest.mark.parametrize(("queries", "keys"), [(4, 70), (90, 70), (2, 2500)])
@pytest.mark.parametrize(
    ("literal", "fill"), [("0xFF800000", -np.inf), ("0xFF7FFFFF", -3.4028235e38)]
)
def test_a_query_that_sees_no_key_gets_what_the_source_gives(run, queries, keys, literal, fill):
    def build(f, q, k, v):
        scores = masked(
            f, f.map("multiply", ops.matmul(f, q, ops.transpose(f, k)), 0.25), 0.5, literal
        )
        return ops.matmul(f, ops.softmax(f, scores), v)

    shapes = shapes_of(queries, keys, 8, 8)
    source, (q, k, v) = module(build, *shapes).replace("LT", "EQ"), arrays(*shapes)
    assert kinds(source)[0] == "attention"
    mean = np.broadcast_to(v.mean(1, keepdims=True), (2, queries, 8))
    np.testing.assert_allclose(
        run(source, q, k, v)[0], mean if fill > -np.inf else np.nan * mean, atol=1e-6
    )


@pytest.mark.parametrize("queries", [2, 40])
def test_a_nan_reaches_its_own_query_alone(execute, queries):
    shapes = shapes_of(queries, 70, 8, 8)
    q, k, v = arrays(*shapes)
    q[0, 1, 3] = np.nan
    [result] = execute(module(attention(), *shapes), q, k, v)
    np.testing.assert_array_equal(np.isnan(result), np.isnan(expected(q, k, v)))


def test_grouped_heads_in_f16_match_the_plain_kernels(anywhere):
    def build(f, q, k, v):
        k, v = (reshape(f, f.broadcast(x, [0, 2, 3], (2, 3, 70, 16)), (6, 70, 16)) for x in (k, v))
        return attention()(f, q, k, v)

    shapes = (6, 19, 16), (2, 70, 16), (2, 70, 16)
    source = module(build, *shapes).replace("f32", "f16").replace("0xFF800000", "0xFC00")
    inputs = [x.astype(np.float16) for x in arrays(*shapes)]
    assert kinds(source) == ["attention"]
    [fused], [plain] = (anywhere(source, *inputs, opt_level=n, program_version=2) for n in (1, 0))
    np.testing.assert_allclose(fused, plain, atol=2**-8)


def test_weights_that_are_also_a_result_are_stored(run):
    def build(f, q, k, v):
        weights = ops.softmax(f, ops.matmul(f, q, ops.transpose(f, k)))
        return weights, ops.matmul(f, weights, v)

    assert "attention" not in kinds(module(build, *shapes_of(70, 70, 8, 8)))


@pytest.mark.parametrize(
    ("sizes", "window"), [((1, 2048, 16, 16), None), ((3, 4099, 7, 5), 1500), ((20, 3000, 8, 8), 9)]
)
def test_a_long_cache_is_cut_into_parts(anywhere, sizes, window):
    source, inputs = module(attention(window), *shapes_of(*sizes)), arrays(*shapes_of(*sizes))
    assert kinds(source) == ["attention", "parallel"]
    for level in (0, 1):
        assert_close(anywhere(source, *inputs, opt_level=level)[0], expected(*inputs, window))


def test_parts_keep_large_scores_and_nan_apart(execute):
    shapes = shapes_of(3, 2500, 8, 8, heads=1)
    q, k, v = arrays(*shapes)
    q[0, 0], q[0, 1, 3] = 2**12, np.nan
    [result] = execute(module(attention(), *shapes), q, k, v)
    np.testing.assert_allclose(result, expected(q, k, v), atol=1e-5)
