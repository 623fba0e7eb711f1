"""Stored runs: parquet shards, and a record of what made them."""
