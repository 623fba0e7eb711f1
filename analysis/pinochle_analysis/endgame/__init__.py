"""What does a strategy give away in the two-handed end game?"""
