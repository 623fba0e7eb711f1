"""The report: one HTML file for players, with its charts as PNG and its tables as CSV."""

from pinochle_analysis.present.report.making import Report, report

__all__ = ["Report", "report"]
