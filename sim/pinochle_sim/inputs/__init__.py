"""What users type and save: the error, names, numbers and text files."""
