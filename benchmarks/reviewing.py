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
from pinochle_analysis.experiment.statistics import Estimate, Sums
from pinochle_analysis.review.judging import judged
from pinochle_analysis.review.worlds import Observer
from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.program import Program
from pinochle_sim.history.bounds import counts
from pinochle_sim.history.reading import read_hands
from pinochle_sim.history.retelling import holdings
from pinochle_sim.history.story import Story
from pinochle_sim.rules.house import GAMES, Rules
from pinochle_sim.runner.threads import Workers
from pinochle_sim.runner.workers import workers
from pinochle_strategies.master.shipped import master_for

STRATEGIES = ("master", "expert", "plain", "random")
BLUNDER = 0.2


def mean(figures: np.ndarray) -> Estimate:
    return Sums.of(1000 * figures).mean().scaled(1 / 1000)


def losses(rules: Rules, strategy: str, hands: int, deals: int, jobs: int) -> np.ndarray:
    """Seat 0's loss over each hand: in all its choices, and in those called mistakes."""
    replay = pinochle.replay([strategy, "master"], game=rules, count=hands)
    review = pinochle.review(replay, seat=0, deals=deals, jobs=jobs)
    return np.array(
        [
            [sum(each.cost.value for each in hand.decisions) for hand in review.hands],
            [sum(each.cost.value for each in hand.mistakes) for hand in review.hands],
        ]
    )


def turns(rules: Rules, strategy: str, hands: int) -> Iterator[tuple[Story, int, dict]]:
    """Each card's turn in some hands: the story, the place in it, and the replay's decision."""
    records = pinochle.replay(strategy, game=rules, count=hands).hands
    for record, hand in zip(records, read_hands(records, rules), strict=True):
        places = [place for place, event in enumerate(hand.story.events) if event.kind == "play"]
        decisions = [each for each in record["decisions"] if each["kind"] == "play"]
        for place, decision in zip(places, decisions, strict=True):
            yield hand.story, place, decision


def blunders_found(rules: Rules, hands: int, deals: int, crew: Workers) -> list[bool]:
    """For the first turn of each hand that offers a blunder, whether it is called a mistake."""
    program, planted = Program(rules, [master_for(rules)] * rules.sides), {}
    for story, place, decision in turns(rules, "master", hands):
        worst = min(decision.get("values", []), key=lambda each: each["value"], default=None)
        if worst and worst["value"] <= -BLUNDER * rules.trick_points and story not in planted:
            planted[story] = place, worst["choice"]

    def is_found(story: Story) -> bool:
        place, card = planted[story]
        blunder = story.events[place]._replace(choice=card, cards=(card,))
        told = Story(**vars(story) | {"events": (*story.events[:place], blunder)})
        return judged(Observer.of(told, blunder.seat, program, deals, 0), place).is_mistake

    return list(crew.map(is_found, planted))


def errors(rules: Rules, strategy: str, hands: int, deals: int, crew: Workers) -> np.ndarray:
    """At a random card of each hand: the squared error in how many of each card the others hold.

    The columns are without weights and with them. The two-handed end game hides nothing.
    """
    program, by_hand = Program(rules, [master_for(rules)] * rules.sides), {}
    for story, place, decision in turns(rules, strategy, hands):
        by_hand.setdefault(story, []).append((place, decision))

    def error(task: tuple[int, Story]) -> list[float]:
        plays, seats = by_hand[task[1]], rules.seats
        hidden = len(plays) - seats if rules.has_auction else len(plays) // 2
        turn = np.random.default_rng(task[0]).integers(hidden)
        place, now = plays[turn]
        observer = Observer.of(task[1], now["seat"], program, deals, 0)
        truth = np.zeros((seats, len(CARDS)))
        for _, later in reversed(plays[turn:]):  # a seat's next play shows what it holds now
            truth[later["seat"]] = counts(later["holding"])
        if not rules.has_auction and turn % 2:  # but the leader draws before he plays again
            leader = plays[turn - 1][1]
            truth[leader["seat"]] = counts(leader["holding"]) - counts([leader["chosen"]])
        even, (weighted, weights) = observer.dealt(place, deals)[0], observer.worlds(place)
        guesses = holdings(even).mean(axis=1), np.einsum("shc,h->sc", holdings(weighted), weights)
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
                lost, badly = map(mean, losses(rules, name, given.hands, 128, crew.jobs))
                print(f"  {name} loses {lost} points a hand, {badly} in mistakes", flush=True)
            found = blunders_found(rules, 2 * given.hands, 2000, crew)
            print(f"  {sum(found)} of {len(found)} planted blunders are found", flush=True)
            for name in ("master", "book"):
                gain = gain_from_weights(errors(rules, name, 3 * given.hands, 1000, crew))
                print(f"  among {name} players, weights cut the error by {gain.text(percent=True)}")


if __name__ == "__main__":
    main()
