"""The Program: its format, and how a compiled module is written in it."""
