"""Logs as JSON lines on standard error. They never hold a visitor's text."""

from __future__ import annotations

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any


def log(event: str, level: int = logging.INFO, **fields: Any) -> None:
    logging.getLogger("server").log(level, event, extra={"fields": fields})


def describe_exception(error: BaseException) -> dict[str, Any]:
    """Its type and place. Its message is left out, since that may quote a request."""
    frames = traceback.extract_tb(error.__traceback__)[-20:]
    stack = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    return {"exception": type(error).__name__, "stack": stack}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line.update(describe_exception(record.exc_info[1]))
        return json.dumps(line)


def configure_logs() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("server").setLevel(logging.INFO)
