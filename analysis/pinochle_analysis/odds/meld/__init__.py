"""What does this hand meld?"""
