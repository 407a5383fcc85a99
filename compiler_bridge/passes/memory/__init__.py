"""Gives tensors their buffers."""
