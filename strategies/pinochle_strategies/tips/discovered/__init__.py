"""Advice that is in no book."""
