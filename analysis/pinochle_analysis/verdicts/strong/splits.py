"""The conditions by which a tip's occasions are told apart, each paired with its opposite.

None speaks of the cards that a tip picks: a split on those would find merit in any advice.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from pinochle_sim.model.strategy import Tip
from pinochle_sim.rules.house import Rules
from pinochle_strategies.language.grammar import Reader
from pinochle_strategies.language.tips import can_restrict
from pinochle_strategies.vocabulary.word import Said

Split = tuple[Said, Said]

# Of two that split alike, the earlier is taken.
YES_OR_NO = (
    ("you are leading", "you are following"),
    ("the stock lasts", "the stock is gone"),
    ("you are the bidder", "you are not the bidder"),
    ("you are defending", "you are not defending"),
    ("you play last", "you do not play last"),
    ("a trump is led", "no trump is led"),
    ("an ace or ten is led", "no ace or ten is led"),
    ("the trick has a counter", "the trick has no counter"),
    ("partner is winning", "partner is not winning"),
    ("partner's card will hold", "partner's card may not hold"),
    ("you can win", "you cannot win"),
    ("you can win in suit", "you cannot win in suit"),
    ("you are out of the suit led", "you can follow suit"),
    ("you have a meld to lay", "you cannot lay a meld"),
    ("an opponent has just melded", "no opponent has just melded"),
    ("someone has bid", "no one has bid"),
    ("you dealt", "you did not deal"),
    ("partner dealt", "partner did not deal"),
    ("partner has bid", "partner has not bid"),
    ("partner has passed", "partner has not passed"),
    ("you hold a run", "you lack a run"),
    ("you hold a trump", "you hold no trump"),
    ("a trump is out", "no trump is out"),
    ("you hold more trumps than are out", "you hold no more trumps than are out"),
    ("you hold a trump top card", "you hold no trump top card"),
    ("you hold an ace", "you hold no ace"),
)
COUNTS = (
    "you hold {} trumps",
    "{} trumps are out",
    "you hold {} aces",
    "your longest suit has {} cards",
    "your longest side suit has {} cards",
    "your shortest side suit has {} cards",
)
POINTS = (
    "your meld is {}",
    "you have a meld of {} to lay",
    "the next bid is {} above your meld",
    "the bidder needs {} points",
)
OF_THE_AUCTION = ("the next bid is {}", "the bid is {}")
OF_THE_GAME = ("you lead by {}", "you trail by {}", "your score is {}", "their score is {}")
STEPS = range(1, 9)


def _in_words(rules: Rules, in_games: bool) -> Iterator[tuple[str, str]]:
    def cuts(wordings: Iterable[str], points: Iterable[int]) -> Iterator[tuple[str, str]]:
        for cut in points:
            yield from ((w.format(f"at least {cut}"), w.format(f"under {cut}")) for w in wordings)

    step = max(round(rules.trick_points / 5), 1)
    yield from YES_OR_NO
    yield from ((f"from trick {n}", f"before trick {n}") for n in range(2, rules.tricks + 1))
    for most in range(1, 9):
        yield from ((w.format(f"at least {most + 1}"), w.format(f"at most {most}")) for w in COUNTS)
    yield from cuts(POINTS, [step * n for n in STEPS])
    yield from cuts(OF_THE_AUCTION, [rules.first_bid + step * n for n in STEPS[:5]])
    yield from cuts(OF_THE_GAME, [3 * step * n for n in STEPS] * in_games)


@cache
def _condition(text: str) -> Said:
    reader = Reader(text)
    readings = reader.read("condition", 0)
    condition: Said = next(said for said, end in readings if end == len(reader.tokens))
    return condition


def splits_for(tip: Tip, rules: Rules, in_games: bool) -> tuple[Split, ...]:
    """Those that could be added to this tip as an exception."""
    pairs = ((_condition(yes), _condition(no)) for yes, no in _in_words(rules, in_games))
    return tuple(pair for pair in pairs if all(can_restrict(tip, each, rules) for each in pair))
