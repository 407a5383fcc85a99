"""Passes that decide where a loop runs, and for how long at a time."""
