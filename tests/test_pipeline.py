import gc
from pathlib import Path

import numpy as np
import pytest
from xdsl.pattern_rewriter import RewritePattern

from compiler_bridge import compile_mlir
from compiler_bridge.ir.ops import Op
from compiler_bridge.pipeline import PASS_NAMES

SOURCE = """func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = math.absf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}"""


def test_every_pass_is_a_stage():
    stages = compile_mlir(SOURCE, stages=True).stages
    assert [stage["name"] for stage in stages] == ["read", *PASS_NAMES]
    assert "core.dispatch @abs_0(%x, %0) push_constants(s0)" in stages[-1]["ir"]


def test_a_compile_does_not_depend_on_earlier_ones():
    assert compile_mlir(SOURCE).to_json() == compile_mlir(SOURCE).to_json()


def test_input_types_bind_sizes():
    assert compile_mlir(SOURCE, input_types=["3xf32"]).outputs[0]["shape"] == [3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"input_types": ["3xi32"]}, "argument 1 (%x) is tensor<?xf32>, but is given as '3xi32'"),
        ({"input_types": ["f32", "f32"]}, "@main takes 1 arguments, but 2 are given"),
        ({"function": "other"}, "there is no @other; the module has @main"),
    ],
)
def test_wrong_options_name_the_cause(refusal, options, message):
    assert [(d.line, d.message) for d in refusal(SOURCE, **options)] == [(1, message)]


def test_every_unsupported_op_is_listed(refusal):
    source = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %a = "made.up"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      %b = math.absf %a : tensor<2xf32>
      %c = "stablehlo.unheard_of"(%b) : (tensor<2xf32>) -> tensor<2xf32>
      return %c : tensor<2xf32>
    }"""
    found = [(d.line, d.message.partition(":")[0]) for d in refusal(source)]
    assert found == [(2, "made.up"), (4, "stablehlo.unheard_of")]


class Negate(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if op.name == "math.absf":
            rewriter.replace(op, Op("arith.negf", op.inputs, [op.result.type]))


class Broken(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        raise ZeroDivisionError("on purpose")


@pytest.mark.parametrize("after", ["read", "fuse"])
def test_a_callers_pattern_changes_the_result(run, after):
    assert run(SOURCE, np.float32([1, -2]), patterns={after: Negate()})[0].tolist() == [-1, 2]


def test_a_pattern_that_fails_is_blamed(refusal):
    [diagnostic] = refusal(SOURCE, patterns={"read": Broken()})
    assert "your pattern failed" in diagnostic.message
    assert "on purpose" in diagnostic.message


@pytest.mark.parametrize("source", [Path("m.mlir"), b"func.func", object()])
def test_a_source_that_is_not_text_is_the_callers_mistake(source):
    with pytest.raises(TypeError, match="must be MLIR text"):
        compile_mlir(source)


def test_a_compile_leaves_the_garbage_collector_on_and_as_it_was():
    class Watch(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            assert gc.isenabled()

    before = gc.get_threshold()
    compile_mlir(SOURCE, patterns={"fuse": Watch()})
    assert gc.get_threshold() == before
