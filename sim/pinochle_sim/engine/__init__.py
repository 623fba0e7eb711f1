"""The vectorized engine: a table of deals in lockstep, and the compiler behind it."""
