"""Builds the parts of static/ that git does not hold, where they are missing or out of date.

`python static/assemble.py [page] [pyodide]`; with no argument, both.
"""

from __future__ import annotations

import importlib.metadata
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NODE_MODULES = "node_modules/.package-lock.json"


def make(output: str, inputs: list[str], *command: str) -> None:
    """Run `command` unless `output` is newer than all that the patterns of `inputs` match."""
    newest = max(path.stat().st_mtime for pattern in inputs for path in ROOT.glob(pattern))
    if (ROOT / output).exists() and (ROOT / output).stat().st_mtime >= newest:
        return
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"Building the page needs `{command[0]}`. Install Node 20 or later, with npm.")
    if subprocess.run([program, *command[1:]], cwd=ROOT).returncode:
        sys.exit(f"`{' '.join(command)}` failed.")


def assemble(parts: list[str]) -> None:
    make(NODE_MODULES, ["package-lock.json"], "npm", "ci", "--include=dev")
    if "page" in parts:
        inputs = [NODE_MODULES, "static/*.*", "static/src/**/*", "docs/*.*"]
        inputs += ["static/runtime/*", "static/export/*"]
        make("static/dist/main.js", inputs, "node", "static/build.mjs")
    if "pyodide" in parts:
        inputs = [NODE_MODULES, "static/pyodide/*.*", "pyproject.toml"]
        inputs += ["compiler_bridge/**/*.py", "compiler_bridge/**/*.wgsl"]
        packages = str(importlib.metadata.distribution("xdsl").locate_file(""))
        make("static/pyodide/dist/sizes.json", inputs, "node", "static/pyodide/pack.mjs", packages)


if __name__ == "__main__":
    assemble(sys.argv[1:] or ["page", "pyodide"])
