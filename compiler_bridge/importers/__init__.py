"""Other formats to MLIR text, by way of their makers' own libraries."""
