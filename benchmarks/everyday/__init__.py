"""Programs of the kinds that people write in JAX, timed beside XLA on CUDA."""
