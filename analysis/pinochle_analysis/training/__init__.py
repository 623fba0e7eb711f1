"""Teach `master` a table's rules, and measure it."""
