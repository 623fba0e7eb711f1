"""The lines under Auction: who called first, and each call."""

import re
from itertools import takewhile

from pinochle_sim.history.seats import parse_seat
from pinochle_sim.history.tags import Tag, on_line, refusal
from pinochle_sim.inputs.calls import DASH, MOST_CALLS, calls_made, read_calls
from pinochle_sim.rules.house import Rules


def first_caller(auction: Tag, rules: Rules) -> int:
    """The seat that the tag names, or a later one if the table of calls begins with dashes."""
    with on_line(auction.line):
        named = parse_seat(auction.value, rules)
    return (named + _seats_skipped(auction, _words(auction), rules)) % rules.seats


def read_auction(auction: Tag | None, rules: Rules) -> list[tuple[int, int]]:
    """Each call, a bid or PASS, with its line."""
    if not auction:
        return []
    words = _words(auction)
    words = words[_seats_skipped(auction, words, rules) :]
    calls: list[tuple[int, int]] = []
    made = calls_made([word for word, _ in words], rules.seats, rules.one_bid_each)
    for _, line in words:
        with on_line(line):
            calls += [(call, line) for call in next(made)]
    return calls


def _words(auction: Tag) -> list[tuple[int, int]]:
    words: list[tuple[int, int]] = []
    for count, (line, text) in enumerate(auction.lines):
        with on_line(line):
            words += [(word, line) for word in read_calls(re.sub(r"\+$", "", text))]
        if max(count, len(words)) > MOST_CALLS:
            raise refusal(line, f"An auction may have at most {MOST_CALLS:,} calls.")
    return words


def _seats_skipped(auction: Tag, words: list[tuple[int, int]], rules: Rules) -> int:
    """In PBN, a dash before the first call is a seat whose turn has not come."""
    dashes = len(list(takewhile(lambda word: word[0] == DASH, words)))
    return dashes if auction.value and dashes < rules.seats else 0
