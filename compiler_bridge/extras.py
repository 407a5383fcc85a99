"""The optional dependencies, which only the front doors need."""

from __future__ import annotations

import importlib
from typing import Any


class MissingExtra(ImportError):
    """Its message says what to install."""


def require(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        advice = f'install the extra "{extra}": in a clone of mlir-webgpu, pip install ".[{extra}]"'
        raise MissingExtra(f"this needs {error.name}; {advice}", name=error.name) from error
