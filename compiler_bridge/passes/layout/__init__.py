"""Changes how a kernel indexes and binds its tensors."""
