"""Core to core: from a graph of small generics to kernels, buffers and dispatches."""
