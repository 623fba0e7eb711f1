"""Players written in Python, and the states and turns that they are given."""
