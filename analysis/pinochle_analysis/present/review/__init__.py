"""A review in words, and as a page."""

from pinochle_analysis.present.review.page import page
from pinochle_analysis.present.review.sections import heading, tables

__all__ = ["heading", "page", "tables"]
