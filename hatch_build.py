"""Builds the page and the in-browser compiler, and puts them and the samples in the wheel."""

from __future__ import annotations

import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        subprocess.run([sys.executable, root / "static/assemble.py"], check=True)
        if version == "editable":
            return
        resources = runpy.run_path(str(root / "server/resources.py"))
        included = build_data["force_include"]
        for path in [*root.glob("samples/*.mlir"), *root.glob("samples/*.json")]:
            included[str(path)] = f"server/samples/{path.name}"
        for name, path in resources["published_files"]().items():
            included[str(path)] = f"server/static/{name}"
