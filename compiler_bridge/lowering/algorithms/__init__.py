"""Parallel algorithms, built from the core's generate, scatter and loops, for every dialect."""
