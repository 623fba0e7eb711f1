"""What is the chance of any statement about a deal?"""
