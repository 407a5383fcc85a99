"""Checkpoints, the adapter's target, and the samples that generate text and train."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from safetensors.numpy import save

from compiler_bridge import compile_mlir
from server.catalogue import read_samples
from tests.models import llama
from tests.page.player import Player

AFFINE = """func.func @main(%w: tensor<2xf32> loc("layer.w"), %x: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.mulf %w, %x : tensor<2xf32>
  return %y : tensor<2xf32>
}"""
WORDS = {f"w{token}": token for token in range(llama.CONFIG["vocab_size"])}
TOKENIZER = {
    **dict.fromkeys(("normalizer", "post_processor", "decoder")),
    "added_tokens": [],
    "pre_tokenizer": {"type": "WhitespaceSplit"},
    "model": {
        "type": "WordPiece",
        "vocab": WORDS,
        "unk_token": "w0",
        "continuing_subword_prefix": "##",
    },
}


def test_a_request_has_the_adapters_features_limits_and_profile(player):
    player.visit()
    [request] = player.compiles
    target = request["target"]
    assert (target["features"], target["profile"]) == (["subgroups"], "software")
    assert target["limits"]["maxStorageBufferBindingSize"] > 2**27
    assert request["program_version"] == 2


@pytest.mark.parametrize("engine", ["gpu", "cpu"])
def test_a_dropped_checkpoint_fills_the_arguments_that_it_names(player, engine):
    player.visit(f"?engine={engine}")
    weights = save({"layer.w": np.float16([2, 3])})
    player.drop({"model.safetensors": weights, "model.mlir": AFFINE.encode()})
    expect(player.attached).to_contain_text("model.safetensors 1 tensor")
    expect(player.arguments).to_have_value(re.compile(r"^[^\n]+$"))
    player.arguments.fill("2xf32=10 100")
    player.run("2xf32=20 300")
    player.drop({"other.safetensors": weights[:-1]})
    expect(player.notices).to_contain_text("other.safetensors cannot be read as safetensors")
    player.run("2xf32=20 300")


def test_a_file_that_needs_an_import_is_given_its_command(player):
    player.visit()
    for name, data in {"my model.onnx": b"\x08\x07\0", "m.mlirbc": b"ML\xefR\0"}.items():
        player.drop({name: data})
        spelled = f"'{name}'" if " " in name else name
        expect(player.notices).to_contain_text(f"mlir-webgpu import {spelled} -o model.mlir")


def test_nothing_is_downloaded_before_the_visitor_asks(player):
    player.visit("?sample=generate_text")
    expect(player.button("Download 271 MB and generate")).to_be_visible()
    player.press("Run")
    expect(player.failure).to_contain_text("Press Download to fetch 271 MB from huggingface.co")
    assert all(url.startswith(player.url) for url in player.requests)


def test_text_streams_from_the_hosts_checkpoint_and_stops(browser, start_server, tmp_path):
    weights = llama.random_weights(compile_mlir(llama.source("f16")))
    (tmp_path / "model.safetensors").write_bytes(save(weights))
    (tmp_path / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    tokens = [1, 70, 8000, 2]
    for _ in range(4):
        tokens.append(int(llama.logits(weights, tokens)[-1].argmax()))
    chat = {"prompt": "", "before": "w1 ", "after": " w2", "end": -1, "context": 10**6}
    sample = read_samples()["generate_text"] | {"source": llama.source("f16"), "chat": chat}
    with Player(browser, start_server(checkpoint=tmp_path).url) as player:
        player.context.route(
            "**/api/samples/generate_text", lambda route: route.fulfill(json=sample)
        )
        player.visit("?sample=generate_text")
        player.page.get_by_label("Prompt").fill("w70 w8000")
        player.page.get_by_role("button", name=re.compile("^Download .* and generate$")).click()
        wanted = " ".join(f"w{token}" for token in tokens[4:])
        expect(player.page.locator("#generated")).to_have_text(re.compile(f"^{wanted}"))
        expect(player.page.locator("#token-rate")).to_contain_text("tokens a second")
        player.press("Stop")
        player.await_rest()
        player.visit("?sample=generate_text")
        expect(player.button("Generate")).to_be_visible()
        assert sum(url.endswith("model.safetensors") for url in player.requests) == 1
        assert all(url.startswith(player.url) for url in player.requests)


def test_the_pad_uses_the_weights_that_training_has_learned(player):
    sample = read_samples()["train_classifier"] | {"training": {"function": "train", "steps": 80}}
    player.context.route(
        "**/api/samples/train_classifier", lambda route: route.fulfill(json=sample)
    )
    player.visit("?sample=train_classifier")
    player.press("Train")
    expect(player.page.locator("#loss")).to_contain_text("after 80 steps")
    player.await_rest()
    assert player.page.locator("#loss-curve polyline").get_attribute("points").count(",") == 80
    assert player.result().argmax() == 7
    player.press("Forget")
    expect(player.outputs).to_contain_text("10xf32=0.1 0.1")
