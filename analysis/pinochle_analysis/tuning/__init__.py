"""Search for better tips, a better order and better parameters."""
