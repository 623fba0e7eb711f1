"""The report: one HTML file for players, with its charts as PNG and its tables as CSV."""
