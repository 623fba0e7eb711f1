"""One tip in depth."""
