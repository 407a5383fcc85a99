"""The expected results of the sample that generates text, from PyTorch."""

import json

import torch
from sample_files import SAMPLES, arguments, write_expected
from transformers import AutoModelForCausalLM

NAME = "generate_text"

if __name__ == "__main__":
    repository = json.loads((SAMPLES / f"{NAME}.json").read_text())["weights"]["repository"]
    # As in the sample, the weights are f16 and the arithmetic is f32.
    model = AutoModelForCausalLM.from_pretrained(repository, dtype=torch.float16).float()
    token, position = arguments(NAME)
    logits = model(torch.tensor([[int(token)]])).logits[0, 0].detach()
    results = [("i32", logits.argmax()), ("i32", position + 1), ("f32", logits)]
    write_expected(NAME, results, atol=0.05)
