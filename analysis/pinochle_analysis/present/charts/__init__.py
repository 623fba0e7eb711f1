"""Charts of results. Each is a matplotlib figure, made without pyplot and without rcParams."""
