"""Moved."""

from pinochle_analysis.comparison.result import Comparison as Comparison
