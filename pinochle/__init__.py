"""Pinochle Lab."""
