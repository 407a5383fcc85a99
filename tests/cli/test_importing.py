"""`import` with none of the extras. tests/frameworks has the formats that need them."""

import importlib
import sys
from pathlib import Path

import numpy as np
import pytest

WEIGHT = np.arange(100, dtype=np.float32)
SOURCE = f"""func.func @main(%x: tensor<100xf32>) -> tensor<100xf32> {{
  %w = arith.constant dense<"0x{WEIGHT.tobytes().hex()}"> : tensor<100xf32>
  %y = arith.addf %x, %w : tensor<100xf32>
  return %y : tensor<100xf32>
}}"""


def test_texts_weights_move_to_a_checkpoint_that_run_and_export_take(cli):
    assert cli("import", SOURCE, "-o", "model.mlir").status == 0
    text = Path("model.mlir").read_text()
    assert len(text) < 300 and "--weights" in cli("run", text, "--input=1").err
    weights = ["--weights", "model.safetensors"]
    assert cli("run", text, "--input=1", *weights).out.startswith("100xf32=1 2 3 ")
    assert cli("export", text, *weights, "-o", "out").status == 0
    assert next(Path("out/weights").iterdir()).read_bytes() == WEIGHT.tobytes()


def test_the_source_is_never_overwritten(cli):
    assert "-o must name a new" in cli("import", SOURCE, "-o", "m.mlir").err
    assert Path("m.mlir").read_text() == SOURCE


def test_a_missing_extra_is_named(cli, monkeypatch):
    for module in ("jax", "jaxlib.mlir.ir", "torch"):
        monkeypatch.setitem(sys.modules, module, None)
    assert 'pip install ".[jax]"' in cli("import", b"ML\xefR\0", "-o", "model.mlir").err
    for extra in ("jax", "torch"):
        monkeypatch.delitem(sys.modules, f"compiler_bridge.{extra}", raising=False)
        with pytest.raises(ImportError, match=f'the extra "{extra}"'):
            importlib.import_module(f"compiler_bridge.{extra}")
