import numpy as np

from tests.lowering.snippets import check, complaint, counting, function, lines, whole


def test_unary_ops(run):
    a = np.float32([[0.5, 2.5], [1.25, 4]])
    cases = {name: getattr(np, name)(a) for name in ("exp", "log", "abs", "ceil", "floor", "sqrt")}
    cases |= {"negf": -a, "reciprocal": 1 / a, "round": np.floor(a + 0.5), "rsqrt": a**-0.5}
    cases |= {"square": a * a, "tanh": np.tanh(a)}
    body = lines("linalg.{} ins(%a : !a) outs(%a : !a) -> !a", cases)
    check(run, body, [a], list(cases.values()))


def test_binary_ops(run):
    a, b = np.int32([-7, 9, 4]), np.int32([2, -4, 4])
    cases = {"add": a + b, "sub": a - b, "mul": a * b, "div": np.int32([-3, -2, 1])}
    cases |= {"max": np.maximum(a, b), "min": np.minimum(a, b)}
    cases |= {"div_unsigned": np.int32([2**31 - 4, 0, 1])}
    body = lines("linalg.{} ins(%a, %b : !a, !a) outs(%a : !a) -> !a", cases)
    check(run, body, [a, b], list(cases.values()))


def test_ops_with_a_kind(run):
    a, b = whole(2, 3), whole(3, 2)
    body = """
        %r0 = linalg.elementwise kind=#linalg.elementwise_kind<sub>
          indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>,
                           affine_map<(i, j) -> (i, j)>]
          ins(%a, %b : !a, !b) outs(%a : !a) -> !a
        %r1 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>}
          ins(%a, %c : !a, i8) outs(%a : !a) -> !a
        %r2 = linalg.select ins(%d, %a, %r1 : !d, !a, !a) outs(%a : !a) -> !a
    """
    check(run, body, [a, b, np.int8(-3), a > 0], [a - b.T, a * -3, np.where(a > 0, a, a * -3)])


def test_copies_and_views(run):
    a, b = -counting(2, 3, 4, dtype=np.int8), counting(3)
    body = """
        %floats = tensor.empty() : !r0
        %r0 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>}
          ins(%a : !a) outs(%floats : !r0) -> !r0
        %turned = tensor.empty() : !r1
        %r1 = linalg.transpose ins(%a : !a) outs(%turned : !r1) permutation = [1, 2, 0]
        %wide = tensor.empty() : !r2
        %r2 = linalg.broadcast ins(%b : !b) outs(%wide : !r2) dimensions = [0, 2]
        %r3 = linalg.fill ins(%c : i32) outs(%b : !b) -> !b
    """
    expected = [a.view(np.uint8).astype(np.float32), a.transpose(1, 2, 0)]
    expected += [np.broadcast_to(b[:, None], a.shape), np.full_like(b, 9)]
    check(run, body, [a, b, np.int32(9)], expected)


def test_random_fill_follows_its_generator(run):
    body = """
        %low = arith.constant -1.0 : f64
        %high = arith.constant 3.0 : f64
        %r0 = linalg.fill_rng_2d ins(%low, %high, %a : f64, f64, i32) outs(%b : !b) -> !b
    """
    i, j = np.indices((3, 4), np.int32)
    state = (j + (i + 42) * 1103515245 + 12345) * 1103515245 + 12345
    expected = ((state + 2147483647.0) * 4 * 2.3283064e-10 - 1).astype(np.float32)
    check(run, body, [np.int32(42), whole(3, 4)], [expected])


def test_a_fill_is_a_constant_to_its_reader(filecheck):
    body = """
        // CHECK: core.load
        // CHECK-NOT: core.load
        // CHECK: arith.addf
        %two = arith.constant 2.0 : f32
        %twos = linalg.fill ins(%two : f32) outs(%a : !a) -> !a
        %r0 = linalg.add ins(%a, %twos : !a, !a) outs(%a : !a) -> !a
    """
    filecheck(function(body, [whole(3)], [whole(3)]), ["lower-to-core"])


def test_a_permutation_must_be_one(refusal):
    type = "tensor<2x2xf32>"
    body = f"%r = linalg.transpose ins(%a : {type}) outs(%a : {type}) permutation = [0, 0]"
    assert "distinct axes" in complaint(refusal, f"%a: {type}", body)
