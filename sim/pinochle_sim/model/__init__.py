"""A deal's state and layout, the view, steps and stages, and what a strategy is."""
