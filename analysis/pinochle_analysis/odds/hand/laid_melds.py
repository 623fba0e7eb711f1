"""Two-handed: how often each meld is really laid over the twelve draws, by simulation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import hypot

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.odds.counting.holdings import meld_chances
from pinochle_analysis.odds.counting.melds import BEST, TRUMP_MELDS
from pinochle_analysis.odds.hand.figures import LaidOdds
from pinochle_analysis.odds.hand.question import Question
from pinochle_analysis.runs.result import simulate
from pinochle_sim.cards.names import SUIT_NAMES
from pinochle_sim.engine.dealing import read_dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.house import MELDS
from pinochle_strategies.loading import Players, load_players
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

DEFAULT_DEALS = 100_000


def _upcards(question: Question) -> dict[str, Fraction]:
    """Each card that may be the upcard, with its chance."""
    if question.upcard:
        return {question.upcard: Fraction(1)}
    left = Counter(question.rules.pack) - Counter(question.hand)
    left = Counter(card for card in left.elements() if question.trump in (BEST, card[1]))
    if not left:
        raise PinochleError(
            f"The hand has all the {SUIT_NAMES[question.trump]}, so none can be the upcard. "
            "Name another suit, or add --exact."
        )
    return {card: Fraction(copies, left.total()) for card, copies in left.items()}


def _dealt(question: Question) -> dict[str, Fraction]:
    def chance(meld: str, upcard: str | None) -> Fraction:
        draw = replace(question, upcard=upcard).draw()
        return meld_chances(draw, meld, upcard[1] if upcard else BEST).get(1, Fraction())

    def over_upcards(meld: str) -> Fraction:
        if question.trump == BEST and meld not in TRUMP_MELDS:
            return chance(meld, None)  # an upcard that may be any card tells nothing
        shares = _upcards(question).items()
        return sum((share * chance(meld, upcard) for upcard, share in shares), Fraction())

    return {meld: over_upcards(meld) for meld in MELDS}


def _mixed(parts: Sequence[tuple[float, Estimate]]) -> Estimate:
    """A weighted mean of independent estimates. Their reaches add in squares, on each side."""
    value = sum(weight * each.value for weight, each in parts)
    below = hypot(*(weight * (each.value - each.low) for weight, each in parts))
    above = hypot(*(weight * (each.high - each.value) for weight, each in parts))
    return parts[0][1] if len(parts) == 1 else Estimate(value, value - below, value + above)


@takes_plugins
def laid_odds(
    question: Question,
    strategy: Players | None,
    deals: Count | None,
    seed: Count | None,
    dealer: Count | None,
    plugin: Plugins,
) -> LaidOdds:
    """Play the hand out. With only a suit named, each upcard of it gets its share of the deals."""
    rules, hand = question.rules, question.hand or None
    size = whole_number("--deals", DEFAULT_DEALS if deals is None else deals)
    dealing = read_dealing(rules, seed or 0, hand, dealer, question.upcard)
    load_plugins(plugin)
    players = load_players("book" if strategy is None else strategy, rules)
    shares: dict[str | None, float] = {None: 1.0}
    if question.trump != BEST:
        shares = {card: float(chance) for card, chance in _upcards(question).items()}
    runs = [
        simulate(
            players,
            game=rules,
            deals=max(1, round(size * share)),
            seed=(dealing.seed * len(shares) + place) % 2**63,  # so that the runs are independent
            hand=hand,
            dealer=dealer,
            upcard=upcard,
        )
        for place, (upcard, share) in enumerate(shares.items())
    ]

    def figure(measure: str) -> Estimate:
        figures = [run.figures[players[0].name][measure] for run in runs]
        return _mixed(list(zip(shares.values(), figures, strict=True)))

    return LaidOdds(
        strategy=players[0].name,
        against=players[1].name,
        deals=sum(run.size for run in runs),
        seed=dealing.seed,
        melds={meld: figure(meld) for meld in MELDS},
        mean=figure("meld"),
        dealt=_dealt(question),
        dealing=dealing,
        turned_up=question.trump if len(shares) > 1 else None,
    )
