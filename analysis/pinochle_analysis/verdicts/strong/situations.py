"""Share a tip's occasions out among a few situations, each of which a player can recognise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pinochle_analysis.verdicts.strong.facts import FACTS, FactValues

MOST_SITUATIONS, MOST_FACTS = 5, 3
RAREST, FEWEST = 0.03, 40  # of the occasions, in any one situation
SLIGHTEST = 0.001  # of the variance; a split that explains less is not worth remembering


@dataclass(frozen=True)
class Condition:
    """A fact is `least` or more, and under `under`."""

    fact: str
    least: int | None = None
    under: int | None = None

    def holds(self, facts: FactValues) -> NDArray[np.bool_]:
        values = facts[self.fact]
        low, high = self.least, self.under
        return np.asarray((low is None or values >= low) & (high is None or values < high))

    def __str__(self) -> str:
        fact, least, under = FACTS[self.fact], self.least, self.under
        if fact.kind == "flag":
            return fact.words[least is None]
        most = None if under is None else under - 1
        if fact.kind == "trick":
            if least == most or most == 1:
                return f"at trick {most}"
            if least is None or most is None:
                return f"up to trick {most}" if least is None else f"from trick {least}"
            return f"in tricks {least} {'and' if most == least + 1 else 'to'} {most}"
        if fact.kind == "points":
            amount = f"under {under}" if least is None else f"{least} or more"
            return fact.words[0].format(
                f"{amount} but under {under}" if least and under else amount
            )
        if least is None or most is None:
            amount = f"at least {least}" if most is None else f"at most {most}" if most else "no"
        else:
            amount = f"{least} {'or' if most == least + 1 else 'to'} " * (least < most) + f"{most}"
        is_one = amount.split()[-1] == "1"
        return fact.words[0].format(amount, s="s" * (not is_one), are="is" if is_one else "are")


Conditions = tuple[Condition, ...]


def in_words(conditions: Conditions) -> str:
    """As "from trick 11, when you have a meld to lay"."""
    order = [*FACTS]
    listed = sorted(conditions, key=lambda each: order.index(each.fact))
    tricks = [str(each) for each in listed if each.fact == "trick"]
    *first, last = [str(each) for each in listed if each.fact != "trick"] or [""]
    rest = [f"when {', '.join(first)}{' and ' * bool(first)}{last}"] if last else []
    return ", ".join(tricks + rest) or "on every occasion"


def sorted_into(situations: Sequence[Conditions], facts: FactValues) -> NDArray[np.int64]:
    """The place of each occasion's situation."""
    places = np.zeros(len(next(iter(facts.values()))), np.int64)
    for place, conditions in enumerate(situations[1:], 1):
        places[np.all([each.holds(facts) for each in conditions], axis=0)] = place
    return places


def grown(facts: FactValues, gains: NDArray[np.float64]) -> tuple[Conditions, ...]:
    """The situations that best tell where following gains from where it loses.

    The tree is fitted to each gain's sign, weighted by its size. Fitted to the gain itself, it
    would spend its few leaves on telling large gains from larger ones.
    """
    if np.count_nonzero(gains) < 2 * FEWEST:
        return ((),)
    from sklearn.tree import DecisionTreeRegressor

    names = [*facts]
    learner = DecisionTreeRegressor(
        max_depth=MOST_FACTS,
        min_samples_leaf=max(FEWEST, round(RAREST * len(gains))),
        min_impurity_decrease=SLIGHTEST,
        random_state=0,
    )
    tree = learner.fit(np.transpose([*facts.values()]), np.sign(gains), np.abs(gains)).tree_
    splits = _splits_worth_keeping(tree)

    def leaves(node: int, path: dict[str, Condition]) -> Iterator[Conditions]:
        if node not in splits:
            yield tuple(path.values())
            return
        name = names[tree.feature[node]]
        cut = int(facts[name][facts[name] > tree.threshold[node]].min())  # a value that occurs
        so_far = path.get(name, Condition(name))
        yield from leaves(tree.children_left[node], path | {name: replace(so_far, under=cut)})
        yield from leaves(tree.children_right[node], path | {name: replace(so_far, least=cut)})

    return tuple(leaves(0, {}))


def _splits_worth_keeping(tree: Any) -> set[int]:
    """Prune from the bottom, last of all the splits that change what a player should do."""
    total = tree.value.ravel() * tree.weighted_n_node_samples  # of the gains, in each node
    unexplained = tree.impurity * tree.weighted_n_node_samples
    halves = np.stack([tree.children_left, tree.children_right], axis=1)
    splits = set(np.flatnonzero(tree.children_left > 0).tolist())

    def use(node: int) -> tuple[float, float]:
        changes_the_advice = total[halves[node]].prod() < 0
        saved = np.abs(total[halves[node]]).min() * changes_the_advice
        return saved, unexplained[node] - unexplained[halves[node]].sum()

    while lowest := [node for node in sorted(splits) if splits.isdisjoint(halves[node])]:
        # An exception in two halves is one exception.
        idle = [node for node in lowest if (total[halves[node]] * total[0] < 0).all()]
        if not idle and len(splits) < MOST_SITUATIONS:
            break
        splits.remove(min(idle or lowest, key=use))
    return splits
