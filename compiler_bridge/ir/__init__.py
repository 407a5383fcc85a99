"""The IR that every stage shares: ops, types, index expressions, and the means to build them."""
