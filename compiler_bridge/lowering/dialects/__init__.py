"""One table of `RULES` for each source dialect, by op name."""
