"""A question for `chance` in words, and its answer as a table."""

from collections.abc import Iterator
from fractions import Fraction

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.odds.chance.shares import DealShares, Share
from pinochle_analysis.odds.chance.statements import (
    ME,
    Compound,
    Quantity,
    Relation,
    Shape,
    Statement,
    Sum,
    quantities_in,
)
from pinochle_analysis.odds.chance.trump import depends_on_trump
from pinochle_analysis.odds.counting.melds import AROUNDS, BEST, TRUMP_MELDS
from pinochle_analysis.odds.phrases import bands, misdeals_note, trump_sentence
from pinochle_analysis.render.phrases import one_in, percent
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.names import CARDS, show_card, show_cards
from pinochle_sim.rules.house import MELDS

_SIGNS = {
    "=": "exactly",
    "!=": "anything but",
    "<": "fewer than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}
# Who holds the cards, and whose they are.
_HOLDERS = {
    ME: ("you hold", "your"),
    "partner": ("your partner holds", "your partner's"),
    "left": ("the player on your left holds", "the left-hand player's"),
    "right": ("the player on your right holds", "the right-hand player's"),
    "opponent": ("your opponent holds", "your opponent's"),
    "opponents": ("your opponents together hold", "your opponents' combined"),
    "side": ("you and your partner together hold", "your side's combined"),
    "kitty": ("the kitty holds", "the kitty's"),
}
_LENGTHS = ("longest", "shortest")


def heading(answer: DealShares) -> str:
    return f"{'Simulated' if answer.deals else 'Exact'} chance in {answer.question.rules.title}"


def tables(answer: DealShares) -> dict[str, Section]:
    table = _statement(answer, answer.share) if answer.share else _distribution(answer)
    return {"question": Section(notes=[in_words(answer), *_meanings(answer)]), "answer": table}


def in_words(answer: DealShares) -> str:
    """The question as a player would put it."""
    asked, hand = answer.question.asked, answer.question.hand
    part = ", among other cards" if len(hand) < answer.question.cards else ""
    given = f"You hold {show_cards(hand)}{part}. " if hand else ""
    if isinstance(asked, Sum):
        return f"{given}What is the distribution of {sum_in_words(asked)}?"
    return f"{given}What is the chance that {_clause(asked)}?"


def _clause(statement: Statement, nested: bool = False) -> str:
    if not isinstance(statement, Compound):
        return _relation(statement)
    parts = [_clause(part, nested=True) for part in statement.parts]
    if statement.word == "not":
        return f"it is not so that ({_clause(statement.parts[0])})"
    text = f", {statement.word} ".join(parts)
    return f"({text})" if nested else text


def _relation(relation: Relation) -> str:
    left, right, sign = sum_in_words(relation.left), sum_in_words(relation.right), relation.sign
    if relation.left.is_a_shape:
        return f"{left} is {'' if sign == '=' else 'not '}{right}"
    match relation.left.terms, relation.right.terms:
        case (Quantity(name, _),), (int(number),) if name in _LENGTHS:
            return f"{left} has {_SIGNS[sign]} {number:,} card{'s' * (number != 1)}"
        case (Quantity(name, whose),), (int(number),):
            amount = "no" if (sign, number) == ("=", 0) else f"{_SIGNS[sign]} {number:,}"
            return f"{_HOLDERS[whose][0]} {amount} {_noun(name, number == 1)}"
    first, *others = relation.left.terms
    is_one = isinstance(first, int) or getattr(first, "name", "") in ("meld", *_LENGTHS)
    verb = "is" if is_one and not others else "come to"
    return f"{left} {verb} {_SIGNS[sign].replace('fewer', 'less')} {right}"


def sum_in_words(added: Sum) -> str:
    """As "your aces plus your partner's aces"."""

    def term(each: Quantity | Shape | int) -> str:
        if isinstance(each, Quantity):
            return f"{_HOLDERS[each.whose][1]} {_noun(each.name).removeprefix('points of ')}"
        return f"{each:,}" if isinstance(each, int) else str(each)

    return " plus ".join(map(term, added.terms))


def _noun(name: str, one: bool = False) -> str:
    plural = "" if one else "s"
    if name in CARDS:
        return f"{'copy' if one else 'copies'} of {show_card(name)}"
    if name in AROUNDS:
        return f"set{plural} of {name.replace('_', ' ')}"
    if name in MELDS:
        return name.replace("_", " ") + ("es" if name == "dix" and plural else plural)
    others = {"meld": f"point{plural} of meld", "shape": "shape"}
    others |= {length: f"{length} suit" for length in _LENGTHS}
    return others.get(name, name.removesuffix("s") + plural)


def _meanings(answer: DealShares) -> Iterator[str]:
    """What the words of this question were taken to mean."""
    question = answer.question
    quantities = list(quantities_in(question.asked))
    names = {each.name for each in quantities}
    if question.trump == BEST and len(depends_on_trump(question.asked)) > 1:
        yield (
            "One suit is trump for the whole question: whichever does best for it. To hold none, "
            "or at most so many, is to do so whichever suit is trump."
        )
    elif question.trump == BEST and names & {*TRUMP_MELDS}:
        yield "A meld that needs trump may be in any one suit."
    elif names & {"meld", "trumps", *TRUMP_MELDS}:
        yield trump_sentence(question.trump)
    if any(
        q.name in ("meld", "roundhouse", *MELDS) and len(question.draws_of(q)) > 1
        for q in quantities
    ):
        yield "Each of the two hands melds by itself, and both have the same trump."
    if names & {"marriage", "royal_marriage"}:
        yield "Marriages count every king-queen pair, even in trump or in a run."
    if "counters" in names:
        yield "Counters are aces, tens and kings."
    if "shape" in names:
        yield "A shape is the four suits' lengths, in any order of suits."
    if names & {"nines", "dix", *CARDS[:4]} and CARDS[0] not in question.rules.pack:
        yield "This pack has no nines."
    if "roundhouse" in names:
        yield "A roundhouse is a marriage in each suit."
    if question.cards == question.rules.hand_size:
        yield "The cards are as first dealt."
    else:
        others = ", none of them from another hand that is named" * (len(question.draws) > 1)
        yield f"You have {question.cards} cards in all{others}."
    yield from misdeals_note(question.rules)


def _method(answer: DealShares) -> str:
    if not answer.deals:
        return "This is exact: the deals are counted, not sampled."
    return (
        f"This question is too big to count exactly, so it is simulated: {answer.deals:,} deals, "
        f"seed {answer.seed}. Brackets hold 95% intervals, which more --deals would narrow."
    )


def _percent(share: Share) -> str:
    if share.exact is not None:
        return percent(share.exact)
    return Estimate(share.chance, share.low, share.high).text(percent=True)


def _how_often(share: Share) -> str:
    if share.exact is not None:
        return one_in(share.exact)
    if share.fraction in (0, 1):
        return "in every deal tried" if share.fraction else "never seen"
    return one_in(share.fraction).replace("1 in", "about 1 in")


def _statement(answer: DealShares, share: Share) -> Section:
    notes = [_method(answer)]
    if share.exact is not None:
        notes.append(f"As a fraction: {share.exact}")
    elif not share.fraction:
        notes.insert(0, f"It is likely to be rarer than {one_in(Fraction(share.high))}.")
    return Section("", ["Chance", "How often"], [[_percent(share), _how_often(share)]], notes)


def _distribution(answer: DealShares) -> Section:
    notes, shares = [_method(answer)], answer.distribution
    if answer.mean is None:
        rows = [[str(shape), _percent(each), _how_often(each)] for shape, each in shares.items()]
        return Section("", ["Shape", "Chance", "How often"], rows, notes)
    rows = []
    for label, *fractions in bands({int(value): each.fraction for value, each in shares.items()}):
        just, or_more = (Share.of(fraction, answer.deals) for fraction in fractions)
        rows.append([label, _percent(just), _how_often(just), _percent(or_more)])
    mean = answer.mean if isinstance(answer.mean, Estimate) else f"{float(answer.mean):,.2f}"
    notes.insert(0, f"Mean {mean}.")
    if len(rows) < len(shares):
        notes.append(f"--format csv and --json give each of the {len(shares):,} values.")
    return Section("", ["Number", "Chance", "How often", "This or more"], rows, notes)
