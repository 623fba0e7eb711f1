"""Tips, built-in strategies, users' files and the search player."""

import pinochle_strategies.tips  # noqa: F401 (any process that meets a built-in tip then knows it)
