"""Discover a basic strategy: a count and a few sentences that come near to `master`."""
