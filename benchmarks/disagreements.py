"""Where `search` would play otherwise than a strategy, by what that costs: a source of new tips.

python benchmarks/disagreements.py GAME [STRATEGY] [DEALS]

Each choice is picked on one set of samples and priced on another, so noise is not counted as gain.
"""

import sys
from collections import Counter

from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.table import Table
from pinochle_sim.model.layout import LANES
from pinochle_sim.model.view import View
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.helpers import ally_is_winning, bosses
from pinochle_strategies.loading import load_players
from pinochle_strategies.search.sampling import Rehearsal, options_in

SAMPLES = 128


def situation(view, decision):
    role = "stock" if view.stock_lasts else "end game" if view.end_game else "defender"
    role = "bidder" if view.is_bidder else "partner" if view.partner == view.bidder >= 0 else role
    if decision != "play":
        return f"{role}, {decision}"
    following = "ally winning" if ally_is_winning(view) else "follow"
    return f"{role}, {'lead' if view.leading else following}"


def kind_of(view, decision, option):
    card = Cards(option)
    if decision in ("meld", "trump"):
        return next(iter(Melds(option))).split()[0] if decision == "meld" else "a suit"
    rank = {"A": "ace", "T": "ten", "K": "king"}.get(next(iter(card))[0], "low")
    marks = {
        "winning": card & view.beaters,
        "boss": view.leading and not view.stock_lasts and bosses(view, card),
        "kept": card & view.keep & ~view.hand.twice,
        "trump": card & view.trump,
    }
    return " ".join([*(mark for mark, applies in marks.items() if applies), rank])


def study(game, name="book", deals=LANES):
    rules = load_rules(game)
    lineup = load_players(name, rules)
    program, rehearsal = Program(rules, lineup), Rehearsal(rules, lineup[0])
    costs, times = Counter(), Counter()
    for start in range(0, int(deals), LANES):
        table = Table(rules).deal(Dealing(), range(start, start + LANES))
        for step in table.decisions(program):
            for lane, offered in enumerate(table.offered(program)):
                if step.decision == "bid" or offered.bit_count() < 2:
                    continue
                deal = table.lane(lane)
                options = options_in(step.decision, offered, deal.choices.bits, deal.trump)
                if best := rehearsal.margins(table, lane, options, SAMPLES).argmax():
                    pair, view = [options[0], options[best]], View(deal)
                    deal.luck ^= 1
                    own, searched = rehearsal.margins(table, lane, pair, SAMPLES)
                    deal.luck ^= 1
                    kinds = " -> ".join(kind_of(view, step.decision, each) for each in pair)
                    costs[situation(view, step.decision), kinds] += (searched - own) / int(deals)
                    times[situation(view, step.decision), kinds] += 1 / int(deals)
    print(f"{rules.title}: what {name} gives away, in points a hand at all seats together")
    by_situation = Counter()
    for (where, _), cost in costs.items():
        by_situation[where] += cost
    for where, total in by_situation.most_common():
        print(f"{total:6.2f}  {where}")
        for key, cost in [item for item in costs.most_common() if item[0][0] == where][:7]:
            print(f"    {cost:6.2f}  {key[1]} ({times[key]:.2f} times a hand)")


if __name__ == "__main__":
    study(*sys.argv[1:])
