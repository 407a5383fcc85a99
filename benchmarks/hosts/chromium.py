"""The system's Chromium, and the built page that it is shown."""

import os
import shutil
import subprocess
import sys

from server.resources import ROOT

QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


def chromium_path() -> str:
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert path, "install Chromium, or set CHROMIUM to its path"
    return path


def assemble(part: str) -> None:
    subprocess.run([sys.executable, ROOT / "static/assemble.py", part], check=True)
