"""Which parts of the package the compiler can do without."""

NATIVE_ONLY = ("importers", "jax", "runtime", "timing", "torch", "values")
"""These need more than pure Python. Neither Pyodide nor a compile worker ever imports them."""
