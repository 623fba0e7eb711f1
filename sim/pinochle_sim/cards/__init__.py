"""Cards, sets of them, and reading them as typed."""
