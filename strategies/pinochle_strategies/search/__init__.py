"""`search`, and the exact solver for the two-handed end game."""
