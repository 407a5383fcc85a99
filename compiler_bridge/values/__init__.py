"""The value syntax of `docs/cli.md`. `static/src/values/` is its twin in the page."""

from compiler_bridge.values.format import format_number, format_value
from compiler_bridge.values.parse import parse_arguments, parse_value

__all__ = ["format_number", "format_value", "parse_arguments", "parse_value"]
