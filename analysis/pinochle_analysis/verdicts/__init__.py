"""Which advice works, by how much, and how surely."""
