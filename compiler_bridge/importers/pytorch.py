"""PyTorch's graphs, the `torch` dialect and ONNX, which torch-mlir lowers to linalg."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from compiler_bridge.extras import require

_LINALG = "linalg-on-tensors"
_OLDEST_OPSET = 17
"""torch-mlir implements each ONNX op only from some version on."""


def from_pt2(path: Path, _: list[str]) -> str:
    fx, program = require("torch_mlir.fx", "torch"), require("torch", "torch").export.load(path)
    # torch-mlir looks for every buffer in the state, even one that PyTorch does not save there.
    for spec in program.graph_signature.input_specs:
        if spec.persistent is False:
            program.state_dict[spec.target] = program.constants.pop(spec.target)
            spec.persistent = True
    return str(fx.export_and_import(program, output_type=_LINALG))


def from_graph(graph: Any, arguments: Sequence[Any]) -> tuple[str, list[Any]]:
    """A function of the tensors among `arguments`, at their sizes, and an example of each result.

    Results that are not tensors are left out of the function. Their examples are their values.
    """
    torch, fx = require("torch", "torch"), require("torch_mlir.fx", "torch")
    from torch.fx.experimental.proxy_tensor import make_fx

    examples: list[Any] = []

    def on_tensors(*tensors: Any) -> tuple[Any, ...]:
        given = iter(tensors)
        examples[:] = graph(*(next(given) if torch.is_tensor(x) else x for x in arguments))
        return tuple(filter(torch.is_tensor, examples))

    tensors = [x.detach() for x in arguments if torch.is_tensor(x)]
    traced = make_fx(on_tensors, tracing_mode="fake", _allow_non_fake_inputs=True)(*tensors)
    return str(fx.stateless_fx_import(traced, output_type=_LINALG)), examples


def _context() -> Any:
    context = require("torch_mlir.ir", "torch").Context()
    require("torch_mlir.dialects.torch", "torch").register_dialect(context)
    return context


def _lowered(module: Any) -> str:
    stages = require("torch_mlir.compiler_utils", "torch")
    pipeline = "torchdynamo-export-to-torch-backend-pipeline"
    if 'torch.operator "onnx.' in module.operation.get_asm(
        large_elements_limit=1, large_resource_limit=1
    ):
        pipeline = "torch-onnx-to-torch-backend-pipeline"
    stages.run_pipeline_with_repro_report(module, f"builtin.module({pipeline})", "Simplifying")
    return str(stages.lower_mlir_module(False, stages.OutputType.LINALG_ON_TENSORS, module))


def from_dialect(path: Path, _: list[str]) -> str:
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    return _lowered(require("torch_mlir.ir", "torch").Module.parse(data, _context()))


def from_onnx(path: Path, input_types: list[str]) -> str:
    onnx = require("onnx", "onnx")
    importer = require("torch_mlir.extras.onnx_importer", "onnx")
    model = onnx.load(path)
    if input_types:
        _bind_sizes(model.graph, input_types)
    if any(not each.domain and each.version < _OLDEST_OPSET for each in model.opset_import):
        model = onnx.version_converter.convert_version(model, _OLDEST_OPSET)
    described = importer.ModelInfo(onnx.shape_inference.infer_shapes(model, data_prop=True))
    module = described.create_module(context=_context())
    importer.NodeImporter.define_function(described.main_graph, module.operation).import_all()
    return _lowered(module)


def _bind_sizes(graph: Any, input_types: list[str]) -> None:
    weights = {each.name for each in graph.initializer}
    inputs = [each for each in graph.input if each.name not in weights]
    if len(inputs) != len(input_types):
        raise ValueError(
            f"it takes {len(inputs)} arguments, but {len(input_types)} types are given"
        )
    named = {}
    for value, text in zip(inputs, input_types, strict=True):
        axes, extents = value.type.tensor_type.shape.dim, text.split("x")[:-1]
        if len(axes) != len(extents):
            raise ValueError(f"{value.name} has {len(axes)} axes, but is given as '{text}'")
        for axis, extent in zip(axes, extents, strict=True):
            if extent != "?":
                named[axis.dim_param] = axis.dim_value = int(extent)
    for value in (*graph.output, *graph.value_info):
        for axis in value.type.tensor_type.shape.dim:
            if axis.dim_param and axis.dim_param in named:
                axis.dim_value = named[axis.dim_param]
