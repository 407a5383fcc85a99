"""Where the page's files and the samples lie: inside this package in a wheel, else beside it."""

from __future__ import annotations

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE if (PACKAGE / "static").is_dir() else PACKAGE.parent
STATIC = ROOT / "static"
SAMPLES = ROOT / "samples"

PUBLISHED = ("*.js", "*.ts", "*.svg", "dist/*", "export/*", "pyodide/dist/*")


def published_files() -> dict[str, Path]:
    """Each file of static/ that a browser may ask for, by its path there."""
    paths = sorted(path for pattern in PUBLISHED for path in STATIC.glob(pattern))
    return {path.relative_to(STATIC).as_posix(): path for path in paths}
