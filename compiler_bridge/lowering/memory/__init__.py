"""Memrefs and printing. A buffer's contents are a tensor, and a store gives it a new one."""
