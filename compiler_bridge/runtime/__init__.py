"""Replays a Program natively, on wgpu-py. `static/runtime/` does the same in a browser."""

from compiler_bridge.runtime.errors import ArgumentError, RunError
from compiler_bridge.runtime.module import Module, load
from compiler_bridge.runtime.tensor import DeviceTensor, to_device

__all__ = ["ArgumentError", "DeviceTensor", "Module", "RunError", "load", "to_device"]
