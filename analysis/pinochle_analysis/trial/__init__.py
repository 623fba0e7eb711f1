"""What does a tip do in one position?"""
