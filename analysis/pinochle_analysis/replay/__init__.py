"""One hand, trick by trick, with the reason for each choice."""
