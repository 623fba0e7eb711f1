"""Facts that a player can see and say, by which a tip's occasions are told apart.

None depends on the cards that a tip picks: a split on those would find merit in any advice.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.verdicts.strong.seen import Seen
from pinochle_sim.cards.cardsets import ACES, COUNTERS, NINES, TENS
from pinochle_sim.games.counting import PAIRS
from pinochle_sim.games.laying import AROUNDS, RUN
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import Rules

FactValues = dict[str, NDArray[np.int32]]
Kind = Literal["flag", "count", "points", "trick"]
SAYS_TO_BID = "says to bid"


@dataclass(frozen=True)
class Fact:
    """A flag's words are its yes, then its no. Any other's have a place for the amount."""

    kind: Kind
    words: tuple[str, ...]
    read: Callable[[Seen], Any] | None
    holds_in: Callable[[Rules], object] = lambda rules: True


def _flag(yes: str, no: str, read: Callable[[Seen], Any] | None, **where: Any) -> Fact:
    return Fact("flag", (yes, no), read, **where)


def _count(words: str, read: Callable[[Seen], Any], **where: Any) -> Fact:
    return Fact("count", (words,), read, **where)


def _points(words: str, read: Callable[[Seen], Any], **where: Any) -> Fact:
    return Fact("points", (words,), read, **where)


STOCK: dict[str, Any] = {"holds_in": lambda rules: not rules.has_auction}
AUCTION: dict[str, Any] = {"holds_in": lambda rules: rules.has_auction}
PARTNERS: dict[str, Any] = {"holds_in": lambda rules: rules.seats > rules.sides}

# A situation names its facts in this order.
FACTS = {
    "trick": Fact("trick", (), lambda seen: seen.batch.trick),
    SAYS_TO_BID: _flag("it says to bid", "it says to pass", None),  # known only to the occasion
    "burying": _flag("burying", "passing", lambda seen: seen.batch.decision == "bury"),
    "bidder": _flag("you are the bidder", "you are not the bidder", Seen.is_bidder, **AUCTION),
    "our bid": _flag("your side has the bid", "you are defending", Seen.is_our_bid, **PARTNERS),
    "leading": _flag("you are leading", "you are following", lambda seen: seen.led == 0),
    "last": _flag("you play last", "someone plays after you", Seen.plays_last, **AUCTION),
    "trump led": _flag("trump is led", "trump is not led", lambda seen: seen.led & seen.trump),
    "big lead": _flag(
        "an ace or a ten is led",
        "no ace or ten is led",
        lambda seen: seen.led & (ACES | TENS).bits,
        **STOCK,
    ),
    "counter down": _flag(
        "the trick has a counter",
        "the trick has no counter",
        lambda seen: seen.in_trick() & COUNTERS.bits,
        **AUCTION,
    ),
    "ours": _flag(
        "your side holds the trick", "your side does not hold the trick", Seen.is_ours, **AUCTION
    ),
    "can win": _flag("you can beat the trick", "you cannot beat the trick", Seen.winners),
    "can win in suit": _flag(
        "you can win in suit",
        "you cannot win in suit",
        lambda seen: seen.winners() & seen.suit_led(),
    ),
    "out of the suit": _flag(
        "you are out of the suit led",
        "you are not out of the suit led",
        lambda seen: (seen.led != 0) & (seen.length(seen.suit_led()) == 0),
    ),
    "meld ready": _flag(
        "you have a meld to lay", "you have no meld to lay", lambda seen: seen.ready, **STOCK
    ),
    "big meld ready": _flag(
        "you have a run or an around to lay",
        "you have no run or around to lay",
        lambda seen: seen.ready & (RUN | AROUNDS).bits,
        **STOCK,
    ),
    "melds ready": _count(
        "you have {} meld{s} to lay", lambda seen: np.bitwise_count(seen.ready), **STOCK
    ),
    "he melded": _flag(
        "he has just melded", "he has not just melded", Seen.he_just_melded, **STOCK
    ),
    "opened": _flag("someone has bid", "no one has bid", lambda seen: seen.bid),
    "dealer": _flag("your side dealt", "an opponent dealt", Seen.is_our_deal),
    "partner bid": _flag("partner has bid", "partner has not bid", Seen.partner_bid, **PARTNERS),
    "partner out": _flag(
        "partner has passed", "partner is still in", Seen.partner_passed, **PARTNERS
    ),
    "next bid": _points("the next bid is {}", lambda seen: seen.batch.lowest_bid),
    "to find": _points(
        "the next bid less your meld is {}", lambda seen: seen.batch.lowest_bid - seen.dealt_meld()
    ),
    "dealt meld": _points("you were dealt a meld of {}", Seen.dealt_meld),
    "bid": _points("the bid is {}", lambda seen: seen.bid),
    "needed": _points("the bid less your side's meld is {}", Seen.needed_in_tricks),
    "run": _flag("you hold a run", "you hold no run", lambda seen: seen.suits_with(~NINES)),
    "married": _flag(
        "your longest suit has a marriage",
        "your longest suit has no marriage",
        lambda seen: seen.suits_with(PAIRS) & seen.longest_suits(),
    ),
    "longest": _count("your longest suit has {} card{s}", lambda seen: seen.lengths.max(axis=0)),
    "second": _count(
        "your second suit has {} card{s}", lambda seen: np.sort(seen.lengths, axis=0)[-2]
    ),
    "trumps": _count("you hold {} trump{s}", lambda seen: seen.length(seen.trump)),
    "trumps out": _count("there {are} {} trump{s} out", Seen.trumps_out),
    "most trump": _flag(
        "you hold more trumps than are out",
        "you hold no more trumps than are out",
        lambda seen: seen.length(seen.trump) > seen.trumps_out(),
    ),
    "top trump": _flag("you hold the top trump", "you lack the top trump", Seen.has_top_trump),
    "long side": _count(
        "your longest side suit has {} card{s}", lambda seen: seen.side_lengths().max(axis=0)
    ),
    "short side": _count(
        "your shortest side suit has {} card{s}",
        lambda seen: np.sort(seen.side_lengths(), axis=0)[1],
    ),
    "aces": _count("you hold {} ace{s}", lambda seen: seen.length(ACES.bits)),
    "lead in game": _points("your lead in the game is {}", Seen.lead_in_game),
    "our total": _points("your side's score is {}", lambda seen: seen.totals()[0]),
    "their total": _points("the best other score is {}", lambda seen: seen.totals()[1]),
}

_OF_THE_TRICK = ("leading", "last", "trump led", "big lead", "counter down", "ours", "can win")
_OF_TRUMP = ("trumps", "trumps out", "most trump", "top trump")
_PUTTING_AWAY = ("burying", "bidder", "dealt meld", "trumps", "long side", "short side")
_OF_THE_CALLS = ("opened", "dealer", "partner bid", "partner out", "next bid", "to find")
AT_DECISION = {
    "bid": (*_OF_THE_CALLS, "dealt meld", "run", "longest"),
    "trump": ("bid", "dealt meld", "run", "married", "longest", "second"),
    "bury": _PUTTING_AWAY,
    "pass": _PUTTING_AWAY,
    "throw-in": ("bid", "needed", "trumps", "top trump"),
    "meld": ("trick", "melds ready", "big meld ready", "trumps"),
    "play": (
        *("trick", "bidder", "our bid", *_OF_THE_TRICK, "can win in suit", "out of the suit"),
        *("meld ready", "big meld ready", "he melded", *_OF_TRUMP, "long side"),
    ),
}
OF_THE_GAME = ("lead in game", "our total", "their total")


def facts_at(batch: Batch, in_games: bool) -> FactValues:
    """The facts that bear on this decision, for each hand. A flag is 0 or 1."""
    seen, facts = Seen(batch), {}
    for name in (*AT_DECISION[batch.decision], "aces", *(OF_THE_GAME if in_games else ())):
        fact = FACTS[name]
        if fact.read and fact.holds_in(batch.rules):
            values = np.broadcast_to(fact.read(seen), len(batch))
            facts[name] = (values != 0 if fact.kind == "flag" else values).astype(np.int32)
    return facts
