"""The answer to a compile request, as the bytes that go out."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from compiler_bridge.requests import refusal
from server.settings import Settings, flag

RETRY_AFTER_SECONDS = 1


@dataclass(frozen=True)
class Reply:
    """`outcome` is the word for it in logs and metrics."""

    status: int
    outcome: str
    body: bytes

    @classmethod
    def of(cls, status: int, outcome: str, content: dict[str, Any]) -> Reply:
        return cls(status, outcome, json.dumps(content, separators=(",", ":")).encode())

    @classmethod
    def error(cls, status: int, outcome: str, message: str) -> Reply:
        return cls.of(status, outcome, refusal(message))

    @classmethod
    def over_limit(cls, status: int, what: str, limit: str, settings: Settings) -> Reply:
        value = getattr(settings, limit)
        message = f"{what}: this server's limit {limit} is {value} (serve {flag(limit)})"
        return cls.error(status, limit, message)

    @property
    def repeatable(self) -> bool:
        """Whether an equal request would get this reply whatever the load."""
        return self.outcome in ("compiled", "refused")

    @property
    def headers(self) -> dict[str, str]:
        retry = {"retry-after": str(RETRY_AFTER_SECONDS)} if self.status == 503 else {}
        return {"content-type": "application/json", "cache-control": "no-store", **retry}
