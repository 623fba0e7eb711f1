"""How often does the kitty fill an open place?"""
