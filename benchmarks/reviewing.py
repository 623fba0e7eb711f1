"""`python benchmarks/reviewing.py [GAME...] [--hands N]` tests the review in three ways.

- What each strategy loses in a hand, as seat 0 against `master`: stronger ones should lose less.
- How often a planted blunder is called a mistake: the card that `master` likes least, played in
  place of one that it rates at least a fifth of the hand's trick points higher.
- How well the deals of the hidden cards predict the true ones, with and without weights.
"""

import argparse
from collections.abc import Iterator

import numpy as np

import pinochle
from pinochle_analysis.beliefs.hidden_cards import Beliefs
from pinochle_analysis.beliefs.players import assumed_players
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.review.judging import Judge, yardsticks_for
from pinochle_sim.cards.names import CARDS
from pinochle_sim.history.bounds import Bounds, counts
from pinochle_sim.history.history import History
from pinochle_sim.history.reading import read_hands
from pinochle_sim.history.replaying import replay
from pinochle_sim.play.sampling import EVEN
from pinochle_sim.rules.house import GAMES, Rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import workers

STRATEGIES = ("master", "expert", "plain", "random")
BLUNDER = 0.2


def loss(rules: Rules, strategy: str, hands: int, jobs: int) -> Estimate:
    """What seat 0 loses a hand."""
    played = pinochle.replay([strategy, "master"], game=rules, count=hands)
    return pinochle.review(played, seat=0, jobs=jobs).summary.loss


def turns(rules: Rules, strategy: str, hands: int) -> Iterator[tuple[History, int, dict]]:
    """Each card's turn in some hands: the history, the place in it, and the replay's decision."""
    records = pinochle.replay(strategy, game=rules, count=hands).hands
    for record, hand in zip(records, read_hands(records, rules), strict=True):
        places = [place for place, event in enumerate(hand.history.events) if event.kind == "play"]
        decisions = [each for each in record["decisions"] if each["kind"] == "play"]
        for place, decision in zip(places, decisions, strict=True):
            yield hand.history, place, decision


def blunders_found(rules: Rules, hands: int, deals: int, crew: Workers) -> list[bool]:
    """For the first turn of each hand that offers a blunder, whether it is called a mistake."""
    program, planted = assumed_players(rules, "master", None), {}
    for history, place, decision in turns(rules, "master", hands):
        worst = min(decision.get("values", []), key=lambda each: each["value"], default=None)
        if worst and worst["value"] <= -BLUNDER * rules.trick_points and history not in planted:
            planted[history] = place, worst["choice"]

    def is_found(history: History) -> bool:
        place, card = planted[history]
        blunder = history.events[place]._replace(choice=card, cards=(card,))
        told = History(**vars(history) | {"events": (*history.events[:place], blunder)})
        judge = Judge(Beliefs(told, blunder.seat, program, 0), yardsticks_for(rules), deals)
        return judge.decision_at(place).is_mistake

    return list(crew.map(is_found, planted))


def errors(rules: Rules, strategy: str, hands: int, deals: int, crew: Workers) -> np.ndarray:
    """At a random card of each hand: the squared error in how many of each card the others hold.

    The columns are without weights and with them. The two-handed end game hides nothing.
    """
    program, by_hand = assumed_players(rules, "master", None), {}
    for history, place, decision in turns(rules, strategy, hands):
        by_hand.setdefault(history, []).append((place, decision))

    def error(task: tuple[int, History]) -> list[float]:
        plays, seats = by_hand[task[1]], rules.seats
        hidden = len(plays) - seats if rules.has_auction else len(plays) // 2
        turn = np.random.default_rng(task[0]).integers(hidden)
        place, now = plays[turn]
        beliefs = Beliefs(task[1], now["seat"], program, 0)
        truth = np.zeros((seats, len(CARDS)))
        for _, later in reversed(plays[turn:]):  # a seat's next play shows what it holds now
            truth[later["seat"]] = counts(later["holding"])
        if not rules.has_auction and turn % 2:  # but the leader draws before he plays again
            leader = plays[turn - 1][1]
            truth[leader["seat"]] = counts(leader["holding"]) - counts([leader["chosen"]])
        bounds = Bounds(beliefs.history.before(place))
        even, fits = replay(bounds, bounds.sample(deals, beliefs.random(place), EVEN))
        batches = even.take(fits), beliefs.sample(deals, place).batch
        guesses = (batch.holdings().mean(axis=1) for batch in batches)
        return [np.square(guess[:seats] - truth).sum() for guess in guesses]

    return np.array(list(crew.map(error, enumerate(by_hand))))


def gain_from_weights(errors: np.ndarray) -> Estimate:
    """The share by which weights cut the error."""
    return Sums.of(1000 * (errors[:, 0] - errors[:, 1]), 1000 * errors[:, 0]).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--hands", type=int, default=20)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    with workers(given.jobs) as crew:
        for rules in map(pinochle.rules, given.games):
            print(rules.title, flush=True)
            for name in STRATEGIES:
                lost = loss(rules, name, given.hands, crew.jobs)
                print(f"  {name} loses {lost} points a hand", flush=True)
            found = blunders_found(rules, 2 * given.hands, 1000, crew)
            print(f"  {sum(found)} of {len(found)} planted blunders are found", flush=True)
            for name in ("master", "book"):
                gain = gain_from_weights(errors(rules, name, 3 * given.hands, 1000, crew))
                print(f"  among {name} players, weights cut the error by {gain.text(percent=True)}")


if __name__ == "__main__":
    main()
