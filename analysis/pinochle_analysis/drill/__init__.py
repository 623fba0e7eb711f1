"""Positions to practise on: for the tips of the card, or from your own mistakes."""
