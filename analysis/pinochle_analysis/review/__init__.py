"""Price every choice in a recorded hand, on what the seat that made it could know."""
