"""compile, opt and export, and how every command reports a fault."""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

from compiler_bridge import Program
from compiler_bridge.pipeline import PASS_NAMES
from compiler_bridge.runtime import load
from server.cli import main
from tests.browser_fixtures import ROOT
from tests.cli.sources import MATMUL, SCALE, UNSUPPORTED, WEIGHTLESS, WEIGHTS


def test_compile_prints_wgsl_however_the_file_was_saved(cli):
    clean = cli("compile", MATMUL)
    assert (clean.status, clean.err) == (0, "") and "@compute" in clean.out
    saved = "\ufeff" + MATMUL.replace("\n", " // \u884c\u5217\r\n")
    assert cli("compile", saved) == clean
    assert cli("compile", MATMUL.encode() + b"// caf\xe9") == clean


def test_errors_show_their_line_whatever_ends_it(cli):
    clean = cli("compile", UNSUPPORTED)
    assert clean.status == 1
    assert cli("compile", UNSUPPORTED.replace("\n", "\r\n")) == clean
    assert cli("compile", UNSUPPORTED.replace("\n", "\r")) == clean


def test_compile_writes_a_program_that_runs(cli):
    types = ["--input-type", "2xf32", "--input-type", "f32"]
    assert cli("compile", SCALE, *types, "--emit", "json", "-o", "p.json") == (0, "", "")
    program = Program.from_json(json.loads(Path("p.json").read_text()))
    assert program.inputs[0]["shape"] == [2]
    assert load(program)(np.float32([1, 2]), -3)[0].tolist() == [-3, -6]


def test_compile_reads_standard_input_and_needs_no_heavy_library():
    script = """
import sys
from server.cli import main
assert main(["compile", "-"]) == 0
assert not {"numpy", "fastapi", "wgpu"} & set(sys.modules)
"""
    command = [sys.executable, "-c", script]
    assert "@compute" in subprocess.check_output(command, input=MATMUL, text=True, cwd=ROOT)


@pytest.mark.parametrize("flags", [["compile", "-o", "kept"], ["run", "--input=1"], ["opt"]])
def test_every_fault_has_its_line_and_a_caret(cli, flags):
    Path("kept").write_text("mine")
    status, out, err = cli(flags[0], UNSUPPORTED, *flags[1:])
    first, line, caret, second, *_ = err.splitlines()
    assert (status, out, Path("kept").read_text()) == (1, "", "mine")
    assert first.startswith("m.mlir:2:") and ": error: " in first and "made.up" in first
    assert line == UNSUPPORTED.splitlines()[1]
    assert caret == "\t" + " " * (int(first.split(":")[2]) - 2) + "^"
    assert second.startswith("m.mlir:3:")


def test_a_long_line_is_cut_and_cannot_drive_the_terminal(cli):
    status, _, err = cli("compile", " " * 5000 + "} // \x1b[2J" + "x" * 5000)
    _, line, caret = err.splitlines()
    assert status == 1 and len(line) < 200 and "\x1b" not in err
    assert line[caret.index("^")] == "}"


def test_a_warning_does_not_fail(cli):
    status, out, err = cli("compile", MATMUL.replace("f32", "f64"))
    assert status == 0 and "@compute" in out and ": warning: " in err


def test_a_missing_file(capsys, tmp_path):
    assert main(["compile", str(tmp_path / "absent.mlir")]) == 1
    assert capsys.readouterr().err.endswith("absent.mlir: No such file or directory\n")


def test_a_limit_comes_from_the_environment_or_a_flag(cli, monkeypatch):
    monkeypatch.setenv("MLIR_WEBGPU_MAX_TENSOR_ELEMENTS", "31")
    assert "max_tensor_elements" in cli("compile", MATMUL).err
    assert cli("compile", MATMUL, "--max-tensor-elements", "32").status == 0


def test_opt_runs_the_passes_named(cli):
    source = "func.func @f(%x: f32) -> i1 {\n %n = math.isnan %x : f32\n return %n : i1\n}"
    assert "isnan" in cli("opt", source, "-p", "").out
    assert "isnan" not in cli("opt", source, "-p", "expand-non-finite").out
    stages = cli("opt", source, "--print-after-all").out
    assert all(f"After {name} " in stages for name in ("read", *PASS_NAMES))
    status, _, err = cli("opt", source, "-p", "expand-non-finite,nope")
    assert status == 1 and "'nope'" in err and PASS_NAMES[0] in err


def test_export_writes_the_weights_or_says_that_they_are_missing(cli):
    status, _, err = cli("export", WEIGHTLESS, "-o", "out")
    assert status == 1 and "dense_resource<w>" in err and not Path("out").exists()
    assert cli("export", WEIGHTLESS + WEIGHTS, "-o", "out") == (0, "", "")
    assert Path("out/index.js").is_file() and list(Path("out/kernels").glob("*.wgsl"))


def test_a_binary_file_is_not_echoed(cli):
    outcome = cli("compile", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    assert outcome.status == 1
    assert outcome.err.isascii() and outcome.err.count("\n") == 1 and "binary" in outcome.err


def test_version(capsys):
    with pytest.raises(SystemExit) as caught:
        main(["--version"])
    assert caught.value.code == 0
    assert capsys.readouterr().out == f"mlir-webgpu {version('mlir-webgpu')}\n"
