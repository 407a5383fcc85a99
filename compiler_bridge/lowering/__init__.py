"""Source dialects to the core. `dialects/` has the rules, and this folder what runs them."""
