"""The one way through a hand. Nothing above this package reads cells or counts steps."""
