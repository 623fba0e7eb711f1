"""Turn the situations in which a tip fails into exceptions that can be printed and played."""

from collections.abc import Mapping, Sequence

from pinochle_analysis.verdicts.strong.splits import Split
from pinochle_analysis.verdicts.strong.verdict import StrongVerdict
from pinochle_sim.model.strategy import Tip, Use
from pinochle_strategies.language.sentence import Conditions
from pinochle_strategies.language.tips import restricted
from pinochle_strategies.vocabulary.word import Said


def with_exceptions(use: Use, strong: StrongVerdict, splits: Sequence[Split]) -> Tip:
    """The tip, kept to where strong play bears it out; or itself, if that is all or nowhere."""
    if strong.verdict == "only-when" and len(strong.right) == 1:
        return restricted(use, when=strong.right[0].conditions).tip
    others = [each for each in strong.situations if each.finding != "right"]
    left_out = {"follow-except": strong.exceptions, "only-when": others}.get(strong.verdict, [])
    kept = [each.conditions for each in strong.situations if each not in left_out]
    opposites = dict(splits) | {no: yes for yes, no in splits}
    halves = [each.conditions for each in left_out]
    shortest = (_shortest(_whole(each, halves, opposites), kept, opposites) for each in halves)
    return restricted(use, unless=tuple(dict.fromkeys(shortest))).tip


def _whole(
    exception: Conditions, exceptions: list[Conditions], opposites: Mapping[Said, Said]
) -> Conditions:
    """Without a condition whose opposite would make another of the exceptions."""
    for condition in exception:
        rest = tuple(each for each in exception if each != condition)
        if rest and {*rest, opposites[condition]} in map(set, exceptions):
            return rest
    return exception


def _shortest(
    exception: Conditions, kept: list[Conditions], opposites: Mapping[Said, Said]
) -> Conditions:
    """Without any condition that only sets it apart from another exception."""
    for condition in exception:
        rest = tuple(each for each in exception if each != condition)
        if rest and all(any(opposites[each] in other for each in rest) for other in kept):
            exception = rest
    return exception
