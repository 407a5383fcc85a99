"""A folder in which the host keeps the language model, so that no visitor asks huggingface.co."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

FILES = ("model.safetensors", "tokenizer.json")


@dataclass(frozen=True)
class HostedCheckpoint:
    folder: Path
    stamp: str
    """Part of each file's address. It changes with the files, so a browser may keep them."""
    bytes: int

    @classmethod
    def of(cls, folder: str | Path | None) -> HostedCheckpoint | None:
        if not folder:
            return None
        found = [(Path(folder) / name).stat() for name in FILES]
        facts = repr([(each.st_size, each.st_mtime_ns) for each in found]).encode()
        stamp = hashlib.sha256(facts).hexdigest()[:12]
        return cls(Path(folder), stamp, sum(each.st_size for each in found))

    @property
    def address(self) -> str:
        """Relative to the page."""
        return f"checkpoint/{self.stamp}/"
