"""Are the facts behind the two-handed advice true?"""
