"""Cards, rules, the engine, the runner and the parquet store."""
