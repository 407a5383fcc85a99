"""Source dialects to the core. A module named for a dialect has its `RULES`, by op name."""
