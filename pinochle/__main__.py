"""`python -m pinochle` is the `pinochle` command."""

from pinochle.cli import main

main()
