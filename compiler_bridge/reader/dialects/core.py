"""The core's scalar functions, so that a pass can be tried on them alone."""

from compiler_bridge.reader.syntax import SHARED_SYNTAX

SYNTAX = SHARED_SYNTAX
