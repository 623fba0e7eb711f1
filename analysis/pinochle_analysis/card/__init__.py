"""A strategy of sentences on one page: what each tip is worth, and what to learn first."""
