"""Exact counts of deals, which every question about odds shares."""
