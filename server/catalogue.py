"""The samples: NAME.mlir, with NAME.json beside it. docs/samples.md has the format."""

from __future__ import annotations

import json
from typing import Any

from server.resources import SAMPLES

Sample = dict[str, Any]

SUMMARY_FIELDS = ("name", "title", "group", "description", "function", "arguments")


def read_samples() -> dict[str, Sample]:
    """Every sample by name, in the menu's order."""
    samples = [
        {
            **json.loads(path.read_bytes()),
            "name": path.stem,
            "source": path.with_suffix(".mlir").read_text("utf-8-sig"),
        }
        for path in sorted(SAMPLES.glob("*.json"))
    ]
    samples.sort(key=lambda sample: sample["order"])
    return {sample["name"]: sample for sample in samples}


def summaries(samples: dict[str, Sample]) -> list[Sample]:
    return [{field: sample[field] for field in SUMMARY_FIELDS} for sample in samples.values()]
