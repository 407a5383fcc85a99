"""The server's settings. Each is a flag, and an environment variable that the flag overrides."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from compiler_bridge.limits import Limits

MIB = 2**20


def _integer(lowest: int, highest: int = 2**62) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"{text} is not between {lowest} and {highest}")
        return int(text)

    return integer


def _setting(default: Any, meaning: str, parse: Callable[[str], Any] = _integer(1)) -> Any:  # noqa: B008
    return field(default=default, metadata={"help": meaning, "type": parse})


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", "the address to listen on", str)
    port: int = _setting(8000, "the port to listen on; 0 takes a free one", _integer(0, 65535))
    workers: int = _setting(min(os.cpu_count() or 1, 4), "compile processes")
    checkpoint: str = _setting("", "a folder with the language model, to serve to visitors", str)
    max_queue: int = _setting(64, "compiles that may wait for a worker", _integer(0))
    cache_bytes: int = _setting(64 * MIB, "replies kept for equal requests", _integer(0))
    max_request_bytes: int = _setting(64 * MIB, "the body of one request")
    max_pending_bytes: int = _setting(512 * MIB, "the bodies of all unanswered requests together")
    max_upload_seconds: int = _setting(120, "the time to send one body", _integer(1, 86400))
    max_compile_seconds: int = _setting(30, "the time of one compile", _integer(1, 86400))
    max_memory_bytes: int = _setting(2048 * MIB, "the address space of one worker, on Linux")
    max_depth: int = _setting(Limits.max_depth, "nesting of regions, attributes, types and calls")
    max_ops: int = _setting(200_000, "ops after inlining and unrolling")
    max_tensor_elements: int = _setting(Limits.max_tensor_elements, "elements in one stored tensor")
    max_work: int = _setting(Limits.max_work, "steps of one kernel")
    max_output_bytes: int = _setting(128 * MIB, "WGSL, constants and stages together")

    @property
    def limits(self) -> Limits:
        return Limits(**{limit.name: getattr(self, limit.name) for limit in fields(Limits)})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_flags(parser: argparse.ArgumentParser) -> None:
    _add_flags(parser, Settings())


def add_limit_flags(parser: argparse._ActionsContainer) -> None:
    """The compiler's limits alone, at the roomier defaults of the command line."""
    _add_flags(parser, Limits())


def _add_flags(parser: argparse._ActionsContainer, defaults: Settings | Limits) -> None:
    for setting in (each for each in fields(Settings) if hasattr(defaults, each.name)):
        variable, default = f"MLIR_WEBGPU_{setting.name.upper()}", getattr(defaults, setting.name)
        shown = "none" if default == "" else default
        parser.add_argument(
            flag(setting.name),
            type=setting.metadata["type"],
            # argparse parses a default that is text, so a bad variable fails as a bad flag does.
            default=os.environ.get(variable) or default,
            metavar={"host": "ADDRESS", "checkpoint": "DIR"}.get(setting.name, "N"),
            help=f"{setting.metadata['help']} (default: ${variable}, or {shown})",
        )


def from_flags(arguments: argparse.Namespace) -> Settings:
    return Settings(**{each.name: getattr(arguments, each.name) for each in fields(Settings)})
