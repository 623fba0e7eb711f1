"""The driver, programs, tables of deals, dealing and outcomes."""
