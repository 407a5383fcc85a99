import gc

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from compiler_bridge.jax import jit
from compiler_bridge.runtime import ArgumentError, DeviceTensor

RANDOM = np.random.default_rng(0)


def normal(*shape):
    return RANDOM.standard_normal(shape, np.float32)


def test_trees_keywords_static_arguments_and_one_trace_for_each_signature():
    traces = []

    @jit(static_argnums=1)
    def scaled(tree, power, *, shift):
        traces.append(gc.isenabled())
        return {"sum": tree["a"] ** power + shift, "rest": [tree["b"] > 0, None]}

    tree = {"a": normal(3), "b": jnp.int32(4), "unused": 1.5}
    for power, shift in ((2, 1.0), (2, 5.0), (3, 1.0)):
        result = scaled(tree, power, shift=shift)
        assert isinstance(result["sum"], DeviceTensor) and result["rest"][0]
        assert_allclose(result["sum"], tree["a"] ** power + shift, 1e-6)
    assert traces == [True, True]
    assert_allclose(scaled(tree, power=2, shift=0.0)["sum"], tree["a"] ** 2, 1e-6)


def test_linear_algebra():
    a, b = normal(6, 6) + 4 * np.eye(6, dtype="f4"), normal(6)
    x, factor = jit(lambda a, b: (jnp.linalg.solve(a, b), jnp.linalg.cholesky(a @ a.T)))(a, b)
    assert_allclose(x, np.linalg.solve(a, b), atol=1e-4)
    assert_allclose(factor, np.linalg.cholesky(a @ a.T), atol=1e-4)


def test_keys_narrow_types_and_printing(capsys):
    def draw(key, x):
        key, own = jax.random.split(key)
        jax.debug.print("{}", x.astype(jnp.int32).sum())
        return key, jax.random.bits(own, 4, jnp.uint8), x * 2

    given = jax.random.key(3), jnp.arange(3, dtype=jnp.bfloat16)
    key, bits, doubled = jit(draw)(*given)
    assert capsys.readouterr().out == "3\n"
    wanted = draw(*given)
    assert key == wanted[0]
    assert_array_equal(bits, wanted[1], strict=True)
    assert_array_equal(jit(lambda x: x + 1)(doubled), [1, 3, 5])


def test_a_row_that_is_set_in_a_donated_cache_costs_one_row():
    write = jit(lambda cache, at, row: cache.at[at].set(row), donate_argnums=0)
    first = write(np.zeros((512, 64), "f4"), 1, np.ones(64, "f4"))
    second = write(first, 3, np.ones(64, "f4"))
    assert np.flatnonzero(second.numpy().sum(1)).tolist() == [1, 3]
    [(module, _)] = write._compiled.values()
    assert sum(command["bytes"] for command in module.program.commands) < 8 * 64 * 4
    with pytest.raises(ArgumentError, match="donated"):
        first.numpy()


def test_a_hundred_adam_steps_upload_only_their_batches(uploads):
    def step(state, x, y):
        def loss_of(weights):
            return jnp.mean((jnp.tanh(x @ weights["in"]) @ weights["out"] - y) ** 2)

        count, weights, means, squares = state
        loss, gradients = jax.value_and_grad(loss_of)(weights)
        means = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, means, gradients)
        squares = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, squares, gradients)
        rate = 0.01 * jnp.sqrt(1 - 0.999 ** (count + 1)) / (1 - 0.9 ** (count + 1))
        moved = jax.tree.map(
            lambda w, m, v: w - rate * m / (v**0.5 + 1e-8), weights, means, squares
        )
        return (count + 1, moved, means, squares), loss

    weights = {"in": normal(8, 16) / 3, "out": normal(16) / 4}
    zeros = jax.tree.map(np.zeros_like, weights)
    ours = theirs = (np.float32(0), weights, zeros, zeros)
    our_step, their_step = jit(step, donate_argnums=0), jax.jit(step)
    for number in range(100):
        x = normal(32, 8)
        uploads.clear()
        (ours, loss), (theirs, wanted) = our_step(ours, x, x[:, 0]), their_step(theirs, x, x[:, 0])
        assert number == 0 or uploads == [x.nbytes, x[:, 0].nbytes]
    assert_allclose(loss, wanted, 1e-3)
    assert_allclose(ours[1]["in"], theirs[1]["in"], atol=1e-3)
