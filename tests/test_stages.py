"""The text of every stage is a program, and bad IR gets an error at its line."""

import json
from pathlib import Path

import numpy as np
import pytest

from compiler_bridge import CompileError, Limits, compile_mlir
from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import PASS_NAMES, run_passes, signatures
from compiler_bridge.runtime import load

SOFTMAX = (Path(__file__).parents[1] / "samples/dynamic_softmax.mlir").read_text()
SCALE = """core.module after "lower-to-core" sizes(s0 in [0, 1000]) {
  core.function @main(%x: tensor<{s0}xf32>) sizes(s0 = %x[0]) {
    %0 = core.generic (i0 < s0) -> tensor<{s0}xf32> {
      %a = core.load %x[s0 - 1 - i0] : f32
      %b = arith.addf %a, %a : f32
      core.yield %b
    }
    core.yield %0
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "y", dtype = "f32"}]}
}"""


def stage(source, name, **options):
    return next(
        s["ir"] for s in compile_mlir(source, stages=True, **options).stages if s["name"] == name
    )


def test_a_stage_can_be_written_by_hand(run):
    assert run(SCALE, np.float32([1, 2, 3]))[0].tolist() == [6, 4, 2]


def test_a_stage_as_an_editor_saves_it(run):
    text = "\ufeff// résumé\r\n" + SCALE.replace("\n", "\r\n")
    assert run(text, np.float32([1, 2]))[0].tolist() == [4, 2]


def test_the_pipeline_goes_on_from_the_stage():
    names = [s["name"] for s in compile_mlir(stage(SOFTMAX, "schedule"), stages=True).stages]
    assert names == ["read", *PASS_NAMES[PASS_NAMES.index("schedule") + 1 :]]


@pytest.mark.parametrize("name", ["fuse", "schedule", "reuse-buffers"])
def test_a_stage_has_the_signature_of_its_source(name):
    [own], [wanted] = (signatures(text, Limits()) for text in (stage(SOFTMAX, name), SOFTMAX))
    assert own == wanted


def test_an_edit_of_a_scheduled_kernel_takes_effect(run):
    edited = stage(SCALE, "schedule").replace("arith.addf", "arith.mulf")
    assert run(edited, np.float32([1, 2, 3]))[0].tolist() == [9, 4, 1]


def test_a_pass_that_the_stage_is_past_is_refused():
    with pytest.raises(CompileError, match="past the pass 'fuse'"):
        run_passes(stage(SCALE, "flatten"), ["fuse"], Compilation())


def test_a_pass_keeps_its_former_name():
    assert run_passes(SCALE, ["skip-holes"], Compilation())[-1]["name"] == "skip-inserted-zeros"


@pytest.mark.parametrize("name", ["read", "fuse"])
def test_a_constant_that_was_left_out_is_named_as_the_cause(refusal, name):
    elements = json.dumps([k * k % 17 + 0.5 for k in range(999)])
    source = f"""func.func @main() -> tensor<999xf32> {{
      %0 = arith.constant dense<{elements}> : tensor<999xf32>
      return %0 : tensor<999xf32>
    }}"""
    [diagnostic] = refusal(stage(source, name))
    assert diagnostic.line == 3
    assert "left out" in diagnostic.message


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("arith.addf", "arith.addi", 5, "arith.addi: expected an integer, but found f32"),
        ("arith.addf %a, %a", "math.exp %nope", 5, "%nope is not defined"),
        ("arith.addf %a, %a : f32", "core.load %x[j] : f32", 5, "j is not defined"),
        ("arith.addf %a, %a : f32", "core.load %x[i0, i0] : f32", 5, "with 1 indices, not 2"),
        ("arith.addf %a, %a : f32", "core.load %x[%a] : f32", 5, "an index's data must be i32"),
        ("arith.addf %a, %a : f32", "kernel.load %x[i0] : f32", 5, "cannot stand in the body"),
        ("arith.addf %a, %a", "made.up %a : (f32) -> f32 //", 5, "no such op"),
        ("core.yield %b", "core.yield %b, %a", 3, "gives 2 result(s), but has 1"),
        ("core.yield %b", "", 3, "must end with core.yield"),
        ("i0 < s0)", "i0 < 7)", 3, "its domain must be its results' shape"),
        (" sizes(s0 = %x[0])", "", 3, "s0 has no value here"),
        ('"y", dtype = "f32"', '"y", dtype = "i32"', 2, "declared as (i32)"),
        ("lower-to-core", "schedule", 3, "cannot stand here at this stage"),
        ("lower-to-core", "nope", 1, "there is no pass 'nope'"),
        (
            "s0 - 1 - i0",
            " * ".join(f"(i0 floordiv {k} + s0)" for k in range(2, 40)),
            4,
            "too large",
        ),
    ],
)
def test_bad_ir_gets_an_error_at_its_line(refusal, old, new, line, message):
    diagnostic = refusal(SCALE.replace(old, new))[0]
    assert message in diagnostic.message
    assert diagnostic.line == line


def test_a_stage_counts_against_the_limits(refusal):
    assert "max_ops" in refusal(SCALE, limits=Limits(max_ops=3))[0].message


def test_a_stage_keeps_its_program_version():
    text = stage(SOFTMAX, "assign-buffers", program_version=2)
    assert compile_mlir(text).version == 2
    x = np.float32([[0, 0]])
    assert load(compile_mlir(text))(x)[0].tolist() == [[0.5, 0.5]]


def test_a_variable_with_one_value_may_be_used(run):
    text = SCALE.replace(
        "arith.addf %a, %a : f32",
        """core.reduce (k < 1) iter_args(%s = %a) -> f32 {
        %c = core.load %x[k] : f32
        %t = arith.addf %s, %c : f32
        core.yield %t
      } combiner {
      ^bb0(%l: f32, %r: f32):
        %j = arith.addf %l, %r : f32
        core.yield %j
      }""",
    )
    assert run(text, np.float32([1, 2, 3]))[0].tolist() == [4, 3, 2]


def test_buffers_alone_do_not_say_what_is_returned(refusal):
    text = stage(SCALE, "assign-buffers").replace("result_types", "unknown")
    assert "needs result_types" in refusal(text)[0].message
