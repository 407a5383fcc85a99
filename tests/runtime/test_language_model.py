import functools

import numpy as np
import pytest
from safetensors.numpy import save_file

from compiler_bridge import compile_mlir
from compiler_bridge.program.format import walk
from compiler_bridge.runtime import load
from tests.models import llama

KINDS = ["f16", "int8", "int4"]
PROMPT = [5, 4000, 17, 8191, 300]


@functools.cache
def model(kind):
    program = compile_mlir(llama.source(kind))
    return program, llama.random_weights(program)


@pytest.mark.parametrize("kind", KINDS)
def test_the_device_holds_little_more_than_the_weights_own_bytes(kind):
    program, weights = model(kind)
    held = sum(b["bytes"] for b in program.buffers if b["role"] == "constant")
    assert held <= 1.15 * sum(weight.nbytes for weight in weights.values())
    assert all(command["op"] == "dispatch" for command in walk(program.commands))


@pytest.mark.parametrize(
    ("engine", "kind"),
    [*(("native", kind) for kind in KINDS), ("chromium", "int4"), ("firefox", "int8")],
    indirect=["engine"],
)
def test_greedy_tokens_are_numpys_and_make_no_buffer_or_bind_group(engine, tmp_path, kind):
    program, weights = model(kind)
    save_file(weights, tmp_path / "model.safetensors")
    module = engine.load(program, weights=tmp_path / "model.safetensors")
    module.call(np.int32([*PROMPT[:-1], *[0] * 12]), np.int32(0), function="prefill")
    tokens, found = list(PROMPT), []
    for step in range(4):
        counts = engine.counts()
        results = module.call(np.int32(tokens[-1]), np.int32(len(tokens) - 1))
        tokens.append(int(results[0].numpy()))
        found.append(results[2].numpy())
        for result in results:
            result.destroy()
        assert step == 0 or engine.counts() == counts
    module.destroy()
    wanted = llama.logits(weights, tokens[:-1])[-4:]
    np.testing.assert_allclose(found, wanted, atol=0.02)
    assert tokens[-4:] == wanted.argmax(1).tolist()


def test_a_stage_keeps_its_functions_and_its_weights_names():
    (program, weights), start = model("f16"), (np.int32(5), np.int32(0))
    wanted = load(program, weights=weights)(*start)[2]
    stages = {x["name"]: x["ir"] for x in compile_mlir(llama.source("f16"), stages=True).stages}
    for name in ("read", "schedule"):
        again = compile_mlir(stages[name])
        np.testing.assert_array_equal(load(again, weights=weights)(*start)[2], wanted)
