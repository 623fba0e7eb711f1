"""The rules in force, and the strategies and tips that there are."""
