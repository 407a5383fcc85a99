"""Real models against their frameworks: `make test-pretrained`.

It downloads some 600 MB, takes minutes on a software adapter, and needs espeak-ng for the speech.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from huggingface_hub import hf_hub_download, snapshot_download
from scipy.io import wavfile
from scipy.signal import resample_poly
from torch_mlir import fx

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load, to_device
from server.cli import main
from tests.browser_fixtures import ROOT
from tests.test_samples import SAMPLES, assert_as_expected

SMOLLM = SAMPLES["generate_text"]


@pytest.fixture(scope="module")
def smollm():
    return Path(
        snapshot_download(
            SMOLLM["weights"]["repository"], allow_patterns=["*.json", "model.safetensors"]
        )
    )


def held_bytes(program):
    return sum(each["bytes"] for each in program.buffers if each["role"] in ("constant", "call"))


def test_smollm2_gives_pytorchs_twenty_greedy_tokens(smollm):
    chat = SMOLLM["chat"]
    question = chat["before"] + "Why is the sky blue?" + chat["after"]
    tokens = transformers.AutoTokenizer.from_pretrained(smollm)(question).input_ids
    program = compile_mlir(SMOLLM["source"])
    assert held_bytes(program) <= 1.15 * (smollm / "model.safetensors").stat().st_size
    module = load(program, weights=smollm)
    for result, entry in zip(module(1, 0), SMOLLM["expected"], strict=True):
        assert_as_expected(result, entry)
    for at in range(0, len(tokens) - 1, 16):
        module.call((tokens[:-1][at:] + [0] * 16)[:16], at, function="prefill")
    for _ in range(20):
        tokens.append(int(module.call(tokens[-1], len(tokens) - 1)[0]))
    model = transformers.AutoModelForCausalLM.from_pretrained(smollm, dtype=torch.float16)
    assert tokens[-20:] == model(torch.tensor([tokens[:-1]])).logits[0, -20:].argmax(1).tolist()


@pytest.mark.parametrize("kind", ["int8", "int4"])
def test_smollm2s_quantized_weights_stay_narrow(smollm, tmp_path, kind):
    script, out = ROOT / "samples/tools/export_smollm.py", tmp_path / "model.mlir"
    subprocess.run([sys.executable, script, smollm, "-o", out, "--weights", kind], check=True)
    program, weights = compile_mlir(out.read_text()), out.with_suffix(".safetensors")
    assert held_bytes(program) <= 1.15 * weights.stat().st_size
    # "The capital of France is", and then " Paris" or " the".
    module = load(program, weights=weights)
    module.call([504, 3575, 282, 4649, *[0] * 12], 0, function="prefill")
    assert 7042 in np.argsort(module(314, 4)[2])[-3:]


class WhisperStep(torch.nn.Module):
    """One token of Whisper's decoder. Its own cache grows, and that of the audio is given."""

    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, token, own, heard):
        caches = (transformers.DynamicCache([tuple(layer) for layer in x]) for x in (own, heard))
        cache = transformers.EncoderDecoderCache(*caches)
        audio = heard.new_zeros(1, heard.shape[-2], self.model.config.d_model)
        result = self.model.model.decoder(token, encoder_hidden_states=audio, past_key_values=cache)
        logits = self.model.proj_out(result.last_hidden_state[0, -1])
        return logits, stacked(cache.self_attention_cache)


def stacked(cache):
    return torch.stack([torch.stack([layer.keys, layer.values]) for layer in cache.layers])


@torch.no_grad()
def test_whisper_transcribes_with_a_cache(tmp_path):
    name, sound = "openai/whisper-tiny", tmp_path / "speech.wav"
    subprocess.run(["espeak-ng", "-s", "140", "-w", sound, "Hello, how are you today?"], check=True)
    rate, samples = wavfile.read(sound)
    processor = transformers.AutoProcessor.from_pretrained(name)
    audio = resample_poly(samples / 2**15, 16_000, rate)
    features = processor(audio, sampling_rate=16_000, return_tensors="pt").input_features
    model = transformers.WhisperForConditionalGeneration.from_pretrained(name).eval()
    start = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
    tokens = processor.tokenizer.convert_tokens_to_ids(start)

    def first_caches(features, prefix):
        cache = model.model(features, decoder_input_ids=prefix).past_key_values
        return stacked(cache.self_attention_cache), stacked(cache.cross_attention_cache)

    own, heard = torch.compile(first_caches, backend="mlir_webgpu")(
        features, torch.tensor([tokens[:-1]])
    )
    example, open_sizes = (
        (torch.tensor([[0]]), own, heard),
        (None, {4: torch.export.Dim.DYNAMIC}, None),
    )
    exported = torch.export.export(WhisperStep(model), example, dynamic_shapes=open_sizes)
    source = str(fx.export_and_import(exported, output_type="linalg-on-tensors"))
    module = load(compile_mlir(source, donate=[1]))
    own, heard = to_device(own), to_device(heard)
    while tokens[-1] != processor.tokenizer.eos_token_id and len(tokens) < 20:
        logits, own = module.call([[tokens[-1]]], own, heard)
        tokens.append(int(logits.numpy().argmax()))
    wanted = model(features, decoder_input_ids=torch.tensor([tokens[:-1]])).logits[0, 3:].argmax(1)
    assert tokens[4:] == wanted.tolist()
    assert "how are you today" in processor.decode(tokens, skip_special_tokens=True)


@pytest.mark.parametrize("types", [["1x16xi64"] * 3, []])
def test_minilms_onnx_runs_through_import(tmp_path, types):
    file, out = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), tmp_path / "m.mlir"
    assert main(["import", file, "-o", str(out), *(f"--input-type={each}" for each in types)]) == 0
    ids = torch.arange(2000, 2016)[None]
    module = load(compile_mlir(out.read_text(), program_version=2), weights=tmp_path)
    [found] = module(*(x.numpy() for x in (ids, torch.ones_like(ids), torch.zeros_like(ids))))
    model = transformers.AutoModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    np.testing.assert_allclose(found, model(ids).last_hidden_state.detach(), atol=1e-4)


@torch.no_grad()
def test_resnet18_runs_through_torch_compile():
    torch.manual_seed(0)
    config = transformers.ResNetConfig(
        layer_type="basic", depths=[2] * 4, hidden_sizes=[64, 128, 256, 512], num_labels=1000
    )
    model, image = (
        transformers.ResNetForImageClassification(config).eval(),
        torch.randn(1, 3, 224, 224),
    )
    found = torch.compile(model, backend="mlir_webgpu")(image).logits
    torch.testing.assert_close(found, model(image).logits, atol=1e-3, rtol=1e-3)
