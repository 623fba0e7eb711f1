"""The strategy card: the few rules that matter most, on one printed page."""

from __future__ import annotations

import textwrap

from pinochle_analysis.report.document import Card, CardRule, Part
from pinochle_analysis.verdicts import sentences
from pinochle_analysis.verdicts.table import TipTable, TipVerdict
from pinochle_analysis.verdicts.words import figure
from pinochle_sim.rules.house import Rules
from pinochle_strategies.catalog import BOOK, RIVALS

MOST_RULES, MOST_MYTHS = 10, 3
# What the rules may take of a printed page, in lines of so many letters.
LINES, LETTERS = 38, 105


def _cut(text: str, lines: int) -> str:
    return textwrap.shorten(text, lines * LETTERS, placeholder=" …")


def _card_rule(verdict: TipVerdict, rules: Rules) -> CardRule:
    tip, rule = verdict.tips[0], sentences.exact_rule(verdict.use, rules)
    is_new = tip.built_in and tip.name not in (*BOOK, *RIVALS)
    return CardRule(
        advice=_cut(sentences.advice(verdict), 5),
        worth=" / ".join(map(figure, verdict.readers.values())),
        rule=_cut(rule, 4) * (rule != tip.advice),
        tip=_cut(tip.name, 1) + ", in no book" * is_new,
    )


def _lines(rule: CardRule) -> float:
    texts = [rule.advice + " " * 45, f"{rule.rule} {rule.tip}"]
    return 0.7 + sum(len(textwrap.wrap(text, LETTERS, drop_whitespace=False)) for text in texts)


def strategy_card(table: TipTable, command: str) -> Part:
    """The tips to follow, by what they are worth, as many as the page holds."""
    rules, every = table.rules, sentences.best_first(table.tips)
    lines: list[CardRule] = []
    for verdict in [each for each in every if each.bottom_line == "follow"][:MOST_RULES]:
        line = _card_rule(verdict, rules)
        if sum(map(_lines, [*lines, line])) > LINES:
            break
        lines.append(line)
    myths = [
        (f"“{_cut(sentences.advice(each), 2)}”", sentences.reason(each))
        for each in every
        if each.bottom_line == "ignore" and each.name in (*BOOK, *RIVALS)
    ]
    scale = rules.trick_points / rules.usual_trick_points
    small_print = [
        "Beside each rule is what it gains a beginner, and then a book player, in points a hand. "
        "Rules overlap, so these do not add up. A point taken from an opponent counts as his loss "
        "too. Each ± is a 95% interval."
        + f" Multiply the points that a rule's own wording names by {scale:.3g}."
        * (scale != 1),
        f"Made by: {command}",
    ]
    answer = [] if lines else ["No rule is settled by so few deals. Ask for more with --deals."]
    card = Card(lines, myths[:MOST_MYTHS], small_print)
    return Part("card", "The strategy card", "Simulated", answer, card=card)
