"""Each file in ir/ is a pass's input, the command that runs it, and CHECK lines for its output.

The input is the stage just before the pass, so a file tests that pass alone.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from compiler_bridge.pipeline import PASS_NAMES
from server.cli import main

FILES = sorted(Path(__file__).parent.glob("ir/*.mlir"))


def command_of(path):
    return shlex.split(re.search(r"^// RUN: (.*)", path.read_text("utf-8"), re.MULTILINE)[1])


def filecheck(path, text):
    command = [sys.executable, "-m", "filecheck", path]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_pass_gives_what_its_file_says(path, capsys):
    main([*command_of(path), str(path)])
    output = "".join(capsys.readouterr())
    result = filecheck(path, output)
    assert result.returncode == 0, f"{result.stdout}{result.stderr}\n{output}"
    unchanged = re.sub(r"//.*", "", path.read_text("utf-8"))
    assert filecheck(path, unchanged).returncode, "the checks hold without the pass too"


def test_every_pass_has_a_file():
    tested = {command[command.index("-p") + 1] for command in map(command_of, FILES)}
    assert tested == set(PASS_NAMES)
