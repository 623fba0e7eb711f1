"""The strategy card: the few rules that matter most, on one printed page."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence

from pinochle_analysis.report.document import Card, CardRule, Part, ReportTable
from pinochle_analysis.verdicts.strong import words as strong
from pinochle_analysis.verdicts.strong.judge import Judge
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict
from pinochle_sim.model.strategy import Tip, Use
from pinochle_sim.rules.house import STANDARD, Rules
from pinochle_strategies.catalog import BOOK, RIVALS
from pinochle_strategies.editing import use_of

MOST_RULES, MOST_MYTHS = 10, 3
# What the rules may take of a printed page, in lines of so many letters.
LINES, LETTERS = 44, 105


def _cut(text: str, lines: int) -> str:
    return textwrap.shorten(text, lines * LETTERS, placeholder=" …")


def _rule_in_words(use: Use, rules: Rules) -> str:
    """The rule, with each parameter's value in its place. House rules may need its fine print."""
    values = {name: f"{value:g}" for name, value in use.parameters.items()}
    rule = use.tip.rule.removesuffix(use.tip.fine_print * (rules == STANDARD[rules.game]))
    rule = re.sub(r"`(\w+)`", lambda name: values.get(name[1], name[0]), rule).strip()
    return "" if rule == use.tip.advice else rule


def _card_rule(use: Use, found: StrongVerdict, rules: Rules) -> CardRule:
    is_rule = found.verdict != "only-when"
    lead, cases = ("Except", found.exceptions) if is_rule else ("Only", found.right)
    provisos = [
        (
            lead if is_rule or not place else "Or",
            f"{e.when}: it {strong.change(e.gain, found.unit)}.",
        )
        for place, e in enumerate(cases)
    ]
    is_new = use.tip.built_in and use.tip.name not in (*BOOK, *RIVALS)
    return CardRule(
        advice=_cut(use.tip.advice, 2),
        worth=found.worth.text(signed=True, percent=found.unit == "games", short=True),
        rule=_cut(_rule_in_words(use, rules), 4),
        provisos=provisos,
        tip=_cut(use.tip.name, 1) + ", in no book" * is_new,
    )


def _lines(rule: CardRule) -> float:
    texts = [rule.advice + " " * 25, f"{rule.rule} {rule.tip}", *map(" ".join, rule.provisos)]
    return 0.7 + sum(len(textwrap.wrap(text, LETTERS, drop_whitespace=False)) for text in texts)


def strategy_card(
    rules: Rules,
    tips: Sequence[Tip],
    found: Mapping[str, StrongVerdict],
    judge: Judge,
    command: str,
) -> Part:
    """The tips that strong play bears out, by what they are worth, as many as the page holds."""
    uses = {tip.name: use_of(tip, rules.game) for tip in tips}
    endorsed = [
        name
        for name, each in found.items()
        if each.verdict in ("follow", "follow-except", "only-when") and each.worth.low > 0
    ]
    endorsed.sort(key=lambda name: (found[name].unit, -found[name].worth.value))
    lines: list[CardRule] = []
    for name in endorsed[:MOST_RULES]:
        line = _card_rule(uses[name], found[name], rules)
        if sum(map(_lines, [*lines, line])) > LINES:
            break
        lines.append(line)
    myths = [
        (f"“{uses[name].tip.advice}”", f"It {strong.change(each.gain, each.unit)} each time.")
        for name, each in strong.best_first(found).items()
        if each.verdict == "avoid" and each.gain and name in (*BOOK, *RIVALS)
    ]
    scale = rules.trick_points / STANDARD[rules.game].trick_points
    small_print = [
        *filter(None, [judge.misfit]),
        "Beside each rule is what it is worth, in points a hand (or for a tip that reads the "
        "score, in games), over obeying it only by chance. Rules overlap, so these do not add up. "
        "A point taken from an opponent counts as his loss too. Each ± is a 95% interval."
        + f" Multiply the points that a rule's own wording names by {scale:.3g}."
        * (scale != 1),
        f"{strong.method(judge, found.values())} Made by: {command}",
    ]
    answer = [] if lines else ["No rule is settled by so few deals. Ask for more with --deals."]
    figures = [{"tip": name} | found[name].row() for name in found]
    table = ReportTable("card", strong.figures_table(strong.best_first(found)), figures)
    card = Card(lines, myths[:MOST_MYTHS], small_print)
    return Part("card", "The strategy card", "Simulated", answer, tables=[table], card=card)
