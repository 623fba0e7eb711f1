"""Tips, built-in strategies, users' files and the search player."""
