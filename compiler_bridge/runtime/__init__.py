"""Replays a Program natively, on wgpu-py. `static/runtime.js` does the same in a browser."""

from compiler_bridge.runtime.errors import ArgumentError, RunError
from compiler_bridge.runtime.module import Module, load

__all__ = ["ArgumentError", "Module", "RunError", "load"]
