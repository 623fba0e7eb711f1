"""Where may the hidden cards be, given what one seat has seen and how the others play?"""
