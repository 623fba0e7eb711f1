"""The words that a tip can use, and how one that is typed is read."""
