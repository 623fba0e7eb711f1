"""Find a basic strategy for a table, and measure it."""
