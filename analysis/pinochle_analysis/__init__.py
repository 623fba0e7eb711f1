"""Exact odds, statistics, verdicts, league, tuning, advice, charts and the report."""
