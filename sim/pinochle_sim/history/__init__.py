"""Hands as people write them down: reading, checking and writing them, and dealing them again.

Text becomes tags, and tags are checked against the rules and become a story. What one seat knew is
a story too, with less in it.
"""
