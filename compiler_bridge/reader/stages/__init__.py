"""Reads the text of a stage: our own IR, as `ir/printer.py` prints it."""
