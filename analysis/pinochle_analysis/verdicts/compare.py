"""Moved."""

from pinochle_analysis.comparison.result import compare as compare
