from pathlib import Path

import jax
import numpy as np
import onnx
import pytest
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file
from torch_mlir import fx

from server.cli import main

WEIGHT = np.random.default_rng(0).standard_normal((32, 4), np.float32)
X = np.ones((1, 32), np.float32)


class Product(torch.nn.Module):
    def __init__(self, is_saved=True):
        super().__init__()
        self.register_buffer("weight", torch.from_numpy(WEIGHT), persistent=is_saved)

    def forward(self, x):
        return x @ self.weight


def exported():
    return jax.export.export(jax.jit(lambda x: x @ WEIGHT))(X)


def torch_dialect():
    return fx.export_and_import(Product(), torch.from_numpy(X), output_type="torch")


def write_torch_bytecode(path):
    with path.open("wb") as file:
        torch_dialect().operation.write_bytecode(file)


def write_onnx(path):
    x, y = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", width])
        for name, width in (("x", 32), ("y", 4))
    )
    nodes, weights = [helper.make_node("MatMul", "xw", "y")], [numpy_helper.from_array(WEIGHT, "w")]
    graph = helper.make_graph(nodes, "product", [x], [y], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)]), path)


WRITERS = {
    "m.onnx": write_onnx,
    "m.pt2": lambda path: torch.export.save(
        torch.export.export(Product(is_saved=False), (torch.from_numpy(X),)), path
    ),
    "torch.mlir": lambda path: path.write_text(str(torch_dialect())),
    "torch.mlirbc": write_torch_bytecode,
    "stablehlo.mlirbc": lambda path: path.write_bytes(exported().mlir_module_serialized),
    "artifact.bin": lambda path: path.write_bytes(exported().serialize()),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_is_recognised_converted_and_run(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    WRITERS[name](Path(name))
    assert main(["run", name]) == 1
    assert f"`mlir-webgpu import {name} -o model.mlir`" in capsys.readouterr().err
    assert main(["import", name, "-o", "model.mlir"]) == 0
    assert '"0x' not in Path("model.mlir").read_text()
    [weight] = load_file("model.safetensors").values()
    np.testing.assert_array_equal(weight, WEIGHT)
    flags = ["--weights", "model.safetensors", "--input", "1x32xf32=1", "--output", "@y.npy"]
    assert main(["run", "model.mlir", *flags]) == 0
    np.testing.assert_allclose(np.load("y.npy"), X @ WEIGHT, 1e-5)
