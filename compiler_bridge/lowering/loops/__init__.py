"""Loops over memory. A nest is drafted as it is written, analysed, and raised to generics."""
