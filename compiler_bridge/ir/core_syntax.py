"""How the core's ops are printed."""

from __future__ import annotations

from compiler_bridge.ir.upstream_syntax import Form

CORE_SYNTAX: dict[str, Form] = {}
