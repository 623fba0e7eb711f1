"""Advice that is in no book. It comes from studying where `master` disagrees with `expert`."""

from pinochle_sim.rules.house import AUCTION_GAMES
from pinochle_strategies.language.built_in import say
from pinochle_strategies.registry import TWO_HANDED

say(
    "lead-trump-to-meld",
    "Late in the stock, lead a trump to get your meld down.",
    "From trick {from_trick}, while the stock lasts, when you have a meld to lay, lead a spare "
    "trump.",
    games=TWO_HANDED,
    from_trick=(11, 1, 12),
)


say(
    "throw-queens-first",
    "Give the opponents your queen before your jack: a low card lets you duck later.",
    "When an opponent is winning and you cannot win, follow with your highest side non-counter of"
    " the suit led.",
    games=AUCTION_GAMES,
)


say(
    "ruff-with-counters",
    "When short in trump, trump in with a counter, before it is drawn.",
    "When there is no stock and no trump is led and you hold at most {most} trumps, follow with a"
    " winning trump ten, or else a winning trump king.",
    most=(3, 1, 10),
)


say(
    "pass-back-queens",
    "As bidder, pass back spare queens: partner may marry them.",
    "Pass back a spare side queen.",
)
