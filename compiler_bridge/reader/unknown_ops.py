"""Where an op ends, when its syntax is not known."""

from __future__ import annotations

import re

from compiler_bridge.reader.scanner import Scanner

_NEW_OP = re.compile(
    r"%[\w$.:%, -]++=|\"\w++\.[\w.]++\"\s*+\(|[a-z_]\w*+\.\w|(?:return|call|module)\b"
    r"|\^|[#!][\w$.-]++\s*+=|\{-#"
)
_ENDINGS = ("", "}", "loc")


def at_end_of_op(p: Scanner) -> bool:
    return p.token in _ENDINGS or _NEW_OP.match(p.source, p.start) is not None


def skip_op(p: Scanner, start: int) -> None:
    """Move to the op's location, to a later line that starts an op, or to the region's end."""
    while p.token not in _ENDINGS:
        if p.source.find("\n", start, p.start) >= 0 and at_end_of_op(p):
            return
        if p.token == '"':
            p.expected("a string")
        if p.token in ("(", "[", "{", "<"):
            start = p.start
            start += len(p.skip_brackets())
        else:
            start = p.end
            p.take()
