"""IREE's older spelling of a named parameter."""

from compiler_bridge.reader.dialects.flow import named_parameter

ATTRIBUTES = {"stream.parameter.named": named_parameter}
