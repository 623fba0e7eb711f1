"""Each game's shape as data, its house rules, and the shipped rule sets."""
