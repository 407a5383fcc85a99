import subprocess
import sys

import pytest

from compiler_bridge import CompileError, compile_mlir, stages
from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import run_passes
from compiler_bridge.runtime import load

stages.VERIFY_EACH = True


@pytest.fixture(scope="session")
def run():
    """Compile a module and run it on wgpu."""
    return lambda source, *arrays, **options: load(compile_mlir(source, **options))(*arrays)


@pytest.fixture(scope="session")
def refusal():
    """The diagnostics of a module that must not compile."""

    def diagnostics(source, **options):
        with pytest.raises(CompileError) as caught:
            compile_mlir(source, **options)
        return caught.value.diagnostics

    return diagnostics


@pytest.fixture
def filecheck(tmp_path):
    """Match the IR after some passes against the source's own CHECK lines."""

    def check(source, passes, **options):
        ir = run_passes(source, passes, Compilation(**options))[-1]["ir"]
        checks = tmp_path / "checks.mlir"
        checks.write_text(source, encoding="utf-8")
        command = [sys.executable, "-m", "filecheck", str(checks)]
        result = subprocess.run(command, input=ir, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, f"{result.stdout}{result.stderr}\n{ir}"

    return check
