"""What a word needs in order to mean anything: a kind of game, or a moment of the hand."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pinochle_sim.rules.house import Rules

Moment = Literal[
    "count", "call", "name", "bury", "pass", "pass back", "throw in", "lead", "follow", "lay"
]


class Need(NamedTuple):
    """A test of the rules and the moment, and the reason to give where it fails."""

    is_met: Callable[[Rules, Moment], object]
    otherwise: str


def _of_the_game(test: Callable[[Rules], object], lack: str) -> Need:
    return Need(lambda rules, _: test(rules), f"means nothing in {{game}}, which has no {lack}")


def only_at(otherwise: str, *moments: Moment) -> Need:
    return Need(lambda _, moment: moment in moments, otherwise)


def _not_at(otherwise: str, *moments: Moment) -> Need:
    return Need(lambda _, moment: moment not in moments, otherwise)


AUCTION = _of_the_game(lambda rules: rules.has_auction, "auction")
STOCK = _of_the_game(lambda rules: not rules.has_auction, "stock")
NINE = _of_the_game(lambda rules: "9S" in rules.pack, "nines")
KITTY = _of_the_game(lambda rules: rules.kitty_size, "kitty under these rules")
PASSING = _of_the_game(lambda rules: rules.pass_cards, "passing of cards under these rules")
CONCEDING = _of_the_game(lambda rules: rules.throw_in == "allowed", 'throw_in = "allowed"')
PARTNERSHIP = _of_the_game(lambda rules: rules.seats > rules.sides, "partnerships")
THIRD_SEAT = _of_the_game(lambda rules: rules.seats > 2, "third player")
MELD_JUMP = _of_the_game(
    lambda rules: rules.game == "double-deck" and not rules.one_bid_each, "bids that show meld"
)
STAKES = _of_the_game(lambda rules: rules.stakes, "stakes under these rules")

_AUCTION_MOMENTS: tuple[Moment, ...] = ("count", "call")
BIDDING = only_at("means something only in the auction", *_AUCTION_MOMENTS)
CALLING = only_at("means something only in a call", "call")
CONTRACT = _not_at("means nothing until the auction is over", *_AUCTION_MOMENTS)
NAMED_TRUMP = _not_at(
    "means nothing here, since trump is not named yet. Speak of your longest suit, or count it",
    "call",
    "name",
)
SHOWN_MELD = only_at("means nothing until the meld is shown", "throw in", "lead", "follow", "lay")
IN_PLAY = only_at("means something only in the play of the tricks", "lead", "follow", "lay")
ON_A_TRICK = only_at("means something only when you lead or follow", "lead", "follow")
FOLLOWING = only_at("means something only when you follow", "follow")
PUTTING_AWAY = only_at("means something only when you bury or pass", "bury", "pass", "pass back")
CHOOSING_CARDS = only_at(
    "means something only when you choose a card", "bury", "pass", "pass back", "lead", "follow"
)
ALLY = Need(
    lambda rules, moment: rules.seats != 3 or moment in ("lead", "follow"),
    "means the other defender in {game}, and so nothing before the play",
)
