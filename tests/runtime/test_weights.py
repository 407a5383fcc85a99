"""Parameters, checkpoints, and functions that share them, in every runtime."""

import json
import re

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from compiler_bridge import compile_mlir, runtime
from compiler_bridge.runtime import RunError

f32 = np.float32

SOURCE = """#bias = loc("layer.bias")
func.func @affine(%x: tensor<2xf32>, %0: tensor<2xf16> loc("layer.weight"),
    %1: tensor<2xf32> loc(#bias)) -> (tensor<2xf32> {jax.result_info = "y"}) {
  %w = arith.extf %0 : tensor<2xf16> to tensor<2xf32>
  %scaled = arith.mulf %x, %w : tensor<2xf32>
  %y = arith.addf %scaled, %1 : tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func @shift(%b: tensor<2xf32> loc("layer.bias"), %x: tensor<?x2xf32> loc("a.py":1:2))
    -> tensor<?x2xf32> {
  %y = linalg.generic {iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%b : tensor<2xf32>) outs(%x : tensor<?x2xf32>) {
    ^bb0(%p: f32, %q: f32):
      %sum = arith.addf %p, %q : f32
      linalg.yield %sum : f32
  } -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}"""
PROGRAM = compile_mlir(SOURCE, functions=["affine", "shift"], parameters=["layer.*"])
WEIGHT, BIAS = {"layer.weight": np.float16([2, 3])}, {"layer.bias": f32([0.5, -1])}


def saved(folder, *shards):
    for number, shard in enumerate(shards):
        save_file(shard, folder / f"{number}.safetensors")
    return folder if len(shards) > 1 else folder / "0.safetensors"


def check(module):
    assert module(f32([1, 10]))[0].tolist() == [2.5, 29]
    assert module(np.ones((3, 2), f32), function="shift")[0].tolist() == [[1.5, 0]] * 3


def test_ports_have_the_exporters_names_and_functions_share_a_weight():
    assert [[port["name"] for port in each["inputs"]] for each in PROGRAM.functions] == [["x"]] * 2
    assert (PROGRAM.version, PROGRAM.outputs[0]["name"]) == (2, "y")
    assert sorted(each["resource"] for each in PROGRAM.constants) == ["layer.bias", "layer.weight"]


def test_weights_come_from_a_mapping_a_file_or_shards(load, tmp_path):
    check(load(PROGRAM, weights=WEIGHT | BIAS))
    check(load(PROGRAM, weights=saved(tmp_path, WEIGHT | BIAS | {"unused": np.ones(99, "i1")})))
    check(load(PROGRAM, weights=saved(tmp_path, WEIGHT, BIAS)))


@pytest.mark.parametrize("dtype", [np.float16, np.float32, ml_dtypes.bfloat16])
def test_floats_convert_to_one_another(load, tmp_path, dtype):
    converted = {name: x.astype(dtype) for name, x in (WEIGHT | BIAS).items()}
    check(load(PROGRAM, weights=saved(tmp_path, converted)))


def test_a_converted_weight_is_rounded_to_its_own_type(load, tmp_path):
    module = load(PROGRAM, weights=saved(tmp_path, BIAS | {"layer.weight": f32([2049, 1])}))
    assert module(f32([1, 0]))[0][0] == 2048.5


@pytest.mark.parametrize(
    ("bias", "message"),
    [
        ({"layer.biases": f32([1, 2])}, "no tensor named 'layer.bias'; .* is 'layer.biases'"),
        (
            {"layer.bias": f32([[1, 2]])},
            "'layer.bias' is 1x2xf32, .* needs 2xf32; .*'layer.weight'",
        ),
        ({"layer.bias": np.int32([1, 2])}, "'layer.bias' is 2xi32, but the program needs 2xf32"),
    ],
)
def test_a_wrong_checkpoint_is_explained(load, tmp_path, bias, message):
    with pytest.raises(RunError, match=message):
        load(PROGRAM, weights=saved(tmp_path, WEIGHT | bias))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: b"\xff" * 8 + data[8:],
        lambda data: b"<!doctype html>" + data,
        lambda data: data.replace(b'"shape":[2]', b'"shape":[3]'),
        lambda data: data.replace(b'"dtype"', b"'dtype'"),
    ],
)
def test_a_damaged_file_is_refused(load, tmp_path, damage):
    file = saved(tmp_path, WEIGHT | BIAS)
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(RunError, match=r"0\.safetensors cannot be read as safetensors"):
        load(PROGRAM, weights=file)


def test_an_unknown_function_is_named(load):
    with pytest.raises(RunError, match="no function other; the program has @affine, @shift"):
        load(PROGRAM, weights=WEIGHT | BIAS)(function="other")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"parameters": ["layer.wieght"]},
            "no argument is named .* nearest name is 'layer.weight'",
        ),
        ({"donate": [3]}, "no argument at position 3"),
        ({"donate": [0], "program_version": 1}, "needs program_version 2"),
        ({"functions": ["shift"], "parameters": ["x"]}, "give input_types"),
    ],
)
def test_options_that_mean_nothing_are_refused(refusal, options, message):
    [diagnostic] = refusal(SOURCE, function="affine", **options)
    assert re.search(message, diagnostic.message)


def write_index(folder):
    saved(folder, WEIGHT, BIAS)
    files = {"layer.weight": "0.safetensors", "layer.bias": "1.safetensors"}
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": files}))


def test_an_index_picks_the_shards_and_progress_reaches_the_total(tmp_path):
    write_index(tmp_path)
    (tmp_path / "other.safetensors").write_bytes(b"not one of them")
    steps = []
    check(runtime.load(PROGRAM, weights=tmp_path, progress=lambda *step: steps.append(step)))
    assert len(steps) == 2 and steps[0][0] < steps[1][0] == steps[1][1]


def test_a_browser_streams_an_indexs_shards_and_keeps_them(page, host, tmp_path):
    folder = host.folder / tmp_path.name
    folder.mkdir()
    write_index(folder)
    script = """async ([program, weights]) => {
      const module = await load(program, { weights, cache: "test" });
      return shown(await module.run(given("2xf32=1 10")))[0];
    }"""
    request = [PROGRAM.to_json(), f"/{folder.name}/model.safetensors.index.json"]
    assert page.evaluate(script, request) == "2xf32=2.5 29"
    for file in folder.iterdir():
        file.unlink()
    assert page.evaluate(script, request) == "2xf32=2.5 29"


@pytest.mark.parametrize("spelling", ['flow.parameter.named<"model"::', "stream.parameter.named<"])
def test_irees_named_parameters_come_from_the_weights(spelling):
    source = f"""util.global private @b = #{spelling}"layer.bias"> : tensor<2xf32>
    func.func @main() -> tensor<2xf32> {{
      %b = util.global.load @b : tensor<2xf32>
      return %b : tensor<2xf32>
    }}"""
    assert runtime.load(compile_mlir(source), weights=BIAS)()[0].tolist() == [0.5, -1]


def test_a_module_may_name_its_own_functions_and_parameters():
    options = 'webgpu.functions = ["affine", "shift"], webgpu.parameters = ["layer.*"]'
    alias, body = SOURCE.split("\n", 1)
    source = f"{alias}\nmodule attributes {{{options}}} {{{body}}}"
    check(runtime.load(compile_mlir(source), weights=WEIGHT | BIAS))
    assert len(compile_mlir(source, function="shift", program_version=1).inputs) == 2
