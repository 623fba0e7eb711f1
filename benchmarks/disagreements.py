"""Where `search` would play otherwise than a strategy, by what that costs: a source of new tips.

python benchmarks/disagreements.py GAME [STRATEGY] [DEALS]

Each choice is picked on one set of samples and priced on another, so noise is not counted as gain.
"""

import sys
from collections import Counter

from pinochle_sim.cards.sets import Cards, Melds
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import NO_CHOICE
from pinochle_sim.play.pricing import priced_unseen
from pinochle_sim.rules.loading import load_rules
from pinochle_strategies.helpers import ally_is_winning, bosses
from pinochle_strategies.loading import load_players

SAMPLES = 128


def situation(view, decision):
    role = "stock" if view.stock_lasts else "end game" if view.end_game else "defender"
    role = "bidder" if view.is_bidder else "partner" if view.partner == view.bidder >= 0 else role
    if decision != "play":
        return f"{role}, {decision}"
    following = "ally winning" if ally_is_winning(view) else "follow"
    return f"{role}, {'lead' if view.leading else following}"


def kind_of(view, decision, option):
    card = Cards(1 << option)
    if decision in ("meld", "trump"):
        return Melds.MEMBERS[option].split()[0] if decision == "meld" else "a suit"
    rank = {"A": "ace", "T": "ten", "K": "king"}.get(next(iter(card))[0], "low")
    marks = {
        "winning": card & view.beaters,
        "boss": view.leading and not view.stock_lasts and bosses(view, card),
        "kept": card & view.keep & ~view.hand.twice,
        "trump": card & view.trump,
    }
    return " ".join([*(mark for mark, applies in marks.items() if applies), rank])


def study(game, name="book", deals=128):
    rules = load_rules(game)
    program, costs, times = Program(rules, load_players(name, rules)), Counter(), Counter()
    for batch, choices in Batch.dealt(rules, Dealing(), range(int(deals))).turns(program):
        if batch.decision not in ("trump", "bury", "pass", "play", "meld"):
            continue
        for hand, legal in enumerate(batch.options()):
            if not batch.has_choice[hand]:
                continue
            options = [choices[hand], *legal[(legal != choices[hand]) & (legal != NO_CHOICE)]]
            margins = priced_unseen(batch, hand, options, program, 2 * SAMPLES)
            if best := margins[:SAMPLES].sum(axis=0).argmax():
                view, pair = batch.view(hand), (options[0], options[best])
                kinds = " -> ".join(kind_of(view, batch.decision, int(each)) for each in pair)
                own, searched = margins[SAMPLES:, [0, best]].mean(axis=0)
                costs[situation(view, batch.decision), kinds] += (searched - own) / int(deals)
                times[situation(view, batch.decision), kinds] += 1 / int(deals)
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
