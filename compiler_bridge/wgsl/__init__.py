"""Prints kernels as WGSL."""
