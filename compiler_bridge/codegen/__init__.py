"""Legal kernels to WGSL, and the function's commands to a Program."""
