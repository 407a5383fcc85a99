"""Merges generics into kernels."""
