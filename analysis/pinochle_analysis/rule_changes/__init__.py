"""What does a house rule change?"""
