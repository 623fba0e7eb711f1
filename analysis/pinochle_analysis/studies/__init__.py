"""Simulations, leagues, replays and the other studies, as numbers."""
