"""What each family of ops becomes in the core, which the schedules rely on."""

from pathlib import Path

import pytest

FILES = sorted(Path(__file__).with_name("core").glob("*.mlir"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_lowers_to(filecheck, path):
    filecheck(path.read_text(encoding="utf-8"), ["lower-to-core"])
