"""Loops and branches: on the host, and those that accumulate."""
