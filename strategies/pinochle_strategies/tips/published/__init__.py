"""The advice of the books and the forums."""
