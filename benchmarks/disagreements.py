"""Where a strategy would play otherwise than `master`, by what that costs: a source of new tips.

python benchmarks/disagreements.py GAME [STRATEGY] [DEALS]

`master` plays every seat. Where the two differ, both choices are played out on the true deal.
"""

import sys
from collections import Counter

import numpy as np

from pinochle_sim.cards.names import RANK_NAMES
from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.pricing import priced
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.helpers import ally_is_winning, bosses
from pinochle_strategies.loading import load_players

SEED = 1000  # results are reported on others


def situation(view, decision):
    role = "stock" if view.stock_lasts else "end game" if view.end_game else "defender"
    role = "bidder" if view.is_bidder else "partner" if view.partner == view.bidder >= 0 else role
    if decision == "bid":
        return "no one has bid" if view.bidder < 0 else f"{role}, bid"
    if decision != "play":
        return f"{role}, {decision}"
    following = "ally winning" if ally_is_winning(view) else "follow"
    return f"{role}, {'lead' if view.leading else following}"


def kind_of(view, decision, option):
    if decision in ("bid", "throw-in"):
        return decision if option else "pass"
    card = Cards(1 << option)
    if decision in ("meld", "trump"):
        return Melds.MEMBERS[option].split()[0] if decision == "meld" else "a suit"
    rank = RANK_NAMES[next(iter(card))[0]]
    marks = {
        "winning": card & view.beaters,
        "boss": view.leading and not view.stock_lasts and bosses(view, card),
        "kept": card & view.keep & ~view.hand.twice,
        "trump": card & view.trump,
    }
    return " ".join([*(mark for mark, applies in marks.items() if applies), rank])


def study(game, name="expert", deals=2000):
    rules, costs, times = load_rules(game), Counter(), Counter()
    master, other = (Program(rules, load_players(each, rules)) for each in ("master", name))
    for batch, best in Batch.dealt(rules, Dealing(SEED), range(int(deals))).turns(master):
        if batch.over:
            break
        pairs = np.column_stack([batch.decide(other), best])
        hands = np.flatnonzero(batch.has_choice & (pairs[:, 0] != best))
        prices = priced(batch.take(hands), pairs[hands], master) if len(hands) else []
        for hand, (own, masters) in zip(hands, prices, strict=True):
            view = batch.view(hand)
            kinds = " -> ".join(kind_of(view, batch.decision, int(each)) for each in pairs[hand])
            costs[situation(view, batch.decision), kinds] += (masters - own) / int(deals)
            times[situation(view, batch.decision), kinds] += 1 / int(deals)
    print(f"{rules.title}: what {name} gives away, in points a hand at all seats together")
    by_situation = Counter()
    for (where, _), cost in costs.items():
        by_situation[where] += cost
    for where, total in by_situation.most_common():
        print(f"{total:6.2f}  {where}")
        for key, cost in [item for item in costs.most_common() if item[0][0] == where][:8]:
            print(f"    {cost:6.2f}  {key[1]} ({times[key]:.2f} times a hand)")


if __name__ == "__main__":
    study(*sys.argv[1:])
