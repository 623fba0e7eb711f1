"""Search for better tips, a better order and better parameters."""

from pinochle_analysis.tuning.tune import Tuning, tune

__all__ = ["Tuning", "tune"]
