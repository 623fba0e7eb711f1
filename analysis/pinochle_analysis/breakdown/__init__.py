"""What hands are like at the table: meld, bids and trump."""
