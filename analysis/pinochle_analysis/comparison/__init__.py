"""Is one strategy better than another, on the same deals?"""
