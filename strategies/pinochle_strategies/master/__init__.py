"""`master`: a small network that puts a value on each choice, and how it learns to."""
