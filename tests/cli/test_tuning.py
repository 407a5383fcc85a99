"""`tune`, and the tuner behind it. What it gains is a benchmark's matter."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from compiler_bridge.timing.tuner import Tuner

SQUARE = """func.func @main(%x: tensor<65536xf32>) -> tensor<65536xf32> {
  %y = arith.mulf %x, %x : tensor<65536xf32>
  return %y : tensor<65536xf32>
}"""
X = np.arange(65536, dtype=np.float32)


def schedule(tuning):
    return compile_mlir(SQUARE, tuning={"version": 1, **tuning}).kernels[0]["schedule"]


def test_tune_writes_a_file_that_keeps_other_programs_winners(cli):
    status, out, err = cli("tune", SQUARE, "-o", "tuning.json")
    assert status == 0 and "Trial 1 of" in err and "A call" in out
    content = json.loads(Path("tuning.json").read_text())
    assert content.keys() == {"version", "adapter", "profile", "kernels"}
    Path("tuning.json").write_text(json.dumps(content | {"kernels": {"other": "kept"}}))
    assert cli("tune", SQUARE, "-o", "tuning.json").status == 0
    assert json.loads(Path("tuning.json").read_text())["kernels"]["other"] == "kept"
    assert "not a tuning file" in cli("tune", SQUARE, "-o", "m.mlir").err


def test_a_winner_is_compiled_with_and_exported(cli):
    other = schedule({"trial": 1})
    Path("t.json").write_text(
        json.dumps({"version": 1, "kernels": {other["key"]: other["candidate"]}})
    )
    assert cli("export", SQUARE, "--tuning", "t.json", "-o", "out").status == 0
    [kernel] = json.loads(Path("out/program.json").read_text())["program"]["kernels"]
    assert kernel["schedule"]["candidate"] == other["candidate"] != schedule({})["candidate"]


def test_a_candidate_with_another_result_never_wins():
    def compile(tuning):
        program = compile_mlir(SQUARE, tuning=tuning)
        if not tuning.get("trial"):
            return program
        return replace(program, commands=[{**program.commands[0], "grid": [1, 1, 1]}])

    tuner = Tuner(compile, load, [X])
    assert list(tuner.trials()) == list(range(1, tuner.count + 1)) != []
    assert sum(tuner.rejected.values()) == tuner.count
    assert tuner.finish().kernels == {}
