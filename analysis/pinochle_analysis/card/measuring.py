"""Measure a strategy's tips one by one, and how much of the way to `master` its best few go."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pinochle_analysis.experiment.lineups import Experiment, Gains, Seats, gain_of
from pinochle_analysis.experiment.pairing import Differences, Pairing
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.house import Rules
from pinochle_sim.runner.threads import Workers
from pinochle_strategies.catalog import LAST_RESORTS
from pinochle_strategies.language.tips import SentenceTip
from pinochle_strategies.loading import load_strategy

LESSONS = (4, 8, 12)  # tips, besides the count
YARDSTICKS = ("plain", "book", "expert")
# Of the deals that price each tip: the share that puts them in order, and that meets `master`.
DEALS_FOR_EACH_IN_ORDERING, DEALS_FOR_EACH_WITH_MASTER = 25, 10


@dataclass(frozen=True)
class Line:
    """A line of the card."""

    tip: SentenceTip
    worth: Estimate  # for a hand, over the same card without this line
    lesson: int | None  # its place in the order of learning, from 1; 0 for the count


@dataclass(frozen=True)
class Level:
    """A player on the learning curve."""

    given_away: Estimate  # to master, in a hand
    closed: Estimate | None  # the share of plain's gap; None if that is not clearly above 0


@dataclass(frozen=True)
class CardFigures:
    """A strategy's `lines`, its learning `curve` by number of tips, and some `yardsticks`."""

    rules: Rules
    strategy: str
    deals: int
    deals_with_master: int
    seed: int
    lines: tuple[Line, ...]
    curve: dict[int, Level]
    yardsticks: dict[str, Level]

    @property
    def has_count(self) -> bool:
        return any(line.lesson == 0 for line in self.lines)

    @property
    def first(self) -> list[Line]:
        """The few tips to learn first, in that order."""
        few = (line for line in self.lines if line.lesson and line.lesson <= LESSONS[0])
        return sorted(few, key=lambda line: line.lesson or 0)


def lines_of(strategy: Strategy) -> list[SentenceTip]:
    """A strategy's tips, if it is nothing but sentences."""
    tips = [use.tip for use in strategy.uses if use.tip.name not in LAST_RESORTS]
    own = [tip for tip in tips if isinstance(tip, SentenceTip) and not tip.built_in]
    if not own or own != tips or strategy.network or strategy.chooser or strategy.partner:
        raise PinochleError(
            f"A card holds all that is played, and {strategy.name} is more than sentences. "
            "Give --strategy a file of them, such as ours.txt."
        )
    return own


def _only(strategy: Strategy, tips: Collection[SentenceTip]) -> Strategy:
    kept = (use for use in strategy.uses if use.tip in tips or use.tip.name in LAST_RESORTS)
    return replace(strategy, uses=tuple(kept))


def _sums(seats: Mapping[int, Seats], played: list[Gains]) -> dict[int, Sums]:
    return {key: Sums.of(gain_of(played, each).sum(axis=0)) for key, each in seats.items()}


def _gaps(seats: Sequence[Seats], scale: int, played: list[Gains]) -> dict[tuple[str, int], Sums]:
    """What each player gives away, and the share that it saves of what the first one does."""
    losses = [-gain_of(played, each).sum(axis=0) for each in seats]
    lost = {("lost", at): Sums.of(loss, scale) for at, loss in enumerate(losses)}
    return lost | {("closed", at): Sums.of(losses[0] - x, losses[0]) for at, x in enumerate(losses)}


def measure_card(
    strategy: Strategy, rules: Rules, dealing: Dealing, deals: int, master: Strategy, crew: Workers
) -> CardFigures:
    """Tips are priced and put in order at a table of `book`; the curve is against `master`."""
    tips, book = lines_of(strategy), load_strategy("book", rules)
    count = [tip for tip in tips if tip.count]  # its line may also show the meld
    without = {tip.name: _only(strategy, [t for t in tips if t is not tip]) for tip in tips}
    pairings = {name: Pairing(strategy, rest, book) for name, rest in without.items()}
    worths = Differences(Experiment(rules, dealing), pairings).run(deals, crew)

    # Tips overlap, so the next to learn is the one that adds most to those already known. Other
    # deals choose it than those that measure it.
    known, size = [*count], -(-deals // DEALS_FOR_EACH_IN_ORDERING)
    while (left := [t for t in tips if t not in known]) and len(known) < len(count) + LESSONS[-1]:
        trial = Experiment(rules, dealing)
        seats = {at: trial.seat(_only(strategy, [*known, t]), book) for at, t in enumerate(left)}
        gains = trial.run(partial(_sums, seats), size, crew, start=deals)
        known.append(left[max(gains, key=lambda at: gains[at].y)])
    order = known[len(count) :]

    every = len(tips) - len(count)
    stages = {n: _only(strategy, count + order[:n]) for n in LESSONS if n < every}
    stages[every] = strategy
    players = [*(load_strategy(name, rules) for name in YARDSTICKS), *stages.values()]
    size = -(-deals // DEALS_FOR_EACH_WITH_MASTER)
    levels = levels_of(players, master, Experiment(rules, dealing), size, crew)
    lessons = dict.fromkeys(count, 0) | {tip: place for place, tip in enumerate(order, 1)}
    return CardFigures(
        rules=rules,
        strategy=strategy.name,
        deals=deals,
        deals_with_master=size,
        seed=dealing.seed,
        lines=tuple(Line(tip, worths[tip.name].effect(), lessons.get(tip)) for tip in tips),
        curve=dict(zip(stages, levels[len(YARDSTICKS) :], strict=True)),
        yardsticks=dict(zip(YARDSTICKS, levels, strict=False)),
    )


def levels_of(
    players: Sequence[Strategy], master: Strategy, match: Experiment, deals: int, crew: Workers
) -> list[Level]:
    """Each player against `master`, on the same deals. The gap is the first one's."""
    seats = [match.seat(each, master) for each in players]
    sums = match.run(partial(_gaps, seats, match.scale * match.rules.sides), deals, crew)
    losses = [sums["lost", at].mean(match.swing) for at in range(len(players))]
    return [
        Level(loss, sums["closed", at].mean(1 if at else 0) if losses[0].low > 0 else None)
        for at, loss in enumerate(losses)
    ]
