"""Play many deals, store them, and sum them up."""
