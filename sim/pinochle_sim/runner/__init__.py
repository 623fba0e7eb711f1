"""Matches and whole games, on this machine's cores or on a cluster."""
