"""Which strategy is the strongest?"""
