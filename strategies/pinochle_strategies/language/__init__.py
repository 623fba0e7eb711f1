"""Tips in plain words: sentences are read, printed and played here."""
