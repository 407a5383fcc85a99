"""Read a sample's arguments, and write its source and its expected results."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from compiler_bridge.values import parse_value

SAMPLES = Path(__file__).parent.parent

_MOST_WRITTEN_OUT = 64
_PROBES = 12


def arguments(name: str) -> list[NDArray[Any]]:
    sample = json.loads((SAMPLES / f"{name}.json").read_text())
    return [parse_value(text) for text in sample["arguments"]]


def write_source(name: str, comment: str, source: str) -> None:
    (SAMPLES / f"{name}.mlir").write_text(f"// {comment}\n{source.strip()}\n")


def write_expected(
    name: str, results: Iterable[tuple[str, ArrayLike]], atol: float | None = None
) -> None:
    """Each result comes with its dtype in MLIR's spelling."""
    path = SAMPLES / f"{name}.json"
    sample = json.loads(path.read_text())
    tolerance = {} if atol is None else {"atol": atol}
    sample["expected"] = [_entry(dtype, np.asarray(x)) | tolerance for dtype, x in results]
    path.write_text(json.dumps(sample, indent=2) + "\n")


def write_lesson_results(name: str, results: Iterable[tuple[str, ArrayLike]]) -> None:
    path = SAMPLES / f"{name}.json"
    sample = json.loads(path.read_text())
    sample["lesson"]["results"] = [_entry(dtype, np.asarray(x)) for dtype, x in results]
    path.write_text(json.dumps(sample, indent=2) + "\n")


def _entry(dtype: str, result: NDArray[Any]) -> dict[str, Any]:
    type = "x".join([*map(str, result.shape), dtype])
    flat = result.ravel().astype(np.int64 if dtype.startswith("i") else np.float32)
    if flat.size <= _MOST_WRITTEN_OUT:
        return {"value": f"{type}={' '.join(map(str, flat))}"}
    probes = np.sort(np.random.default_rng(0).choice(flat.size, _PROBES, replace=False))
    return {
        "type": type,
        "mean": float(str(np.float32(result.mean(dtype=np.float64)))),
        "min": json.loads(str(flat.min())),
        "max": json.loads(str(flat.max())),
        "elements": {str(k): json.loads(str(flat[k])) for k in probes},
    }
