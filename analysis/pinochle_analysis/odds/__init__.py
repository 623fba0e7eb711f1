"""What are the odds? Hands are counted exactly wherever that is in reach."""
