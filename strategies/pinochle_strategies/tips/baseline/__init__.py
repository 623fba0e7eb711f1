"""What `random` and `plain` do."""
