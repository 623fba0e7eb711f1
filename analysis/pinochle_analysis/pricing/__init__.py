"""What is each choice at a turn worth? `advise` and `review` both take their figures from here."""
