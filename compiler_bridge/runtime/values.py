"""The released name of `compiler_bridge.values`."""

from compiler_bridge.values import format_number, format_value, parse_arguments, parse_value

__all__ = ["format_number", "format_value", "parse_arguments", "parse_value"]
