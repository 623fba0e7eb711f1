"""The verdict of strong play: `master` follows a tip and breaks it, and both are played out."""
