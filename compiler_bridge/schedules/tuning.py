"""Tells kernels apart for tuning, whichever program they stand in."""

from __future__ import annotations

import hashlib

from compiler_bridge.ir.fingerprint import fingerprint
from compiler_bridge.ir.ops import Op, arguments, walk


def kernel_key(kernel: Op, is_small: bool) -> str:
    described = fingerprint(list(walk(kernel.body)), arguments(kernel.body))
    return hashlib.sha256(repr((described, is_small)).encode()).hexdigest()[:16]
