"""Charts of tips."""
