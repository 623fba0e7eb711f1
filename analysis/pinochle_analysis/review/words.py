"""A review as tables: what to do now, the costliest mistakes, and then every choice."""

from collections.abc import Iterator

from pinochle_analysis.render.tables import Section
from pinochle_analysis.review import phrases
from pinochle_analysis.review.decisions import Decision, HandReview, Reviewed
from pinochle_analysis.review.phrases import choice, when
from pinochle_analysis.review.scenes import position

MOST_MISTAKES = 5


def heading(review: Reviewed) -> str:
    titles = dict.fromkeys(hand.history.rules.title for hand in review.hands)
    hands = "a hand" if len(review.hands) == 1 else f"{len(review.hands)} hands"
    return f"Review of {hands} of {' and '.join(titles)}"


def sections(review: Reviewed) -> list[Section]:
    """Of several hands, each has a title, and no list of all its choices."""
    found, is_alone = list[Section](), len(review.hands) == 1
    for number, hand in enumerate(review.hands, 1):
        found += _hand(hand, "" if is_alone else f"Hand {number}, from line {hand.written.line}")
        found += [_every_choice(hand)] if is_alone and hand.decisions else []
    return [*found, closing(review)]


def closing(review: Reviewed) -> Section:
    page = [f"The page is {review.path}."] if review.path else []
    return Section(notes=[phrases.method(review), *page])


def _hand(hand: HandReview, title: str) -> Iterator[Section]:
    yield Section(title, notes=[phrases.outcome(hand), *phrases.cautions(hand)])
    if due := hand.next:
        title = f"{_who(hand, due.seat)}, now: {phrases.what_to_do(due)}"
        notes = [f"Tip: {due.cited.advice}"] if due.cited else []
        yield Section(title, phrases.columns(due), phrases.ranking(due), notes)
    for number, each in enumerate(hand.mistakes[:MOST_MISTAKES], 1):
        yield mistake(hand, each, f"Mistake {number}. ")
    if (count := len(hand.decisions)) and not hand.mistakes:
        choices = f"{count} choices" if count > 1 else "the one choice"
        yield Section(notes=[f"No mistake stands out from the noise in {choices}."])


def mistake(hand: HandReview, decision: Decision, label: str) -> Section:
    """A choice that cost something, with its position, the better choice, and why."""
    kind, tip = decision.decision, decision.cited
    did = f"{_who(hand, decision.seat)} {phrases.deed(kind, decision.chosen)}"
    notes = [
        position(hand.history, decision.seat, decision.place),
        f"{phrases.judgement(decision)} {phrases.reason(decision, decision.chosen)}".strip(),
        *([f"Tip: {tip.advice}"] if tip else []),
    ]
    return Section(f"{label}{when(kind, decision.trick)}: {did}", notes=notes)


def _who(hand: HandReview, seat: int) -> str:
    player = phrases.printable(hand.written.players[seat])
    return phrases.names(hand)[seat] + f" ({player})" * bool(player)


def _every_choice(hand: HandReview) -> Section:
    def row(each: Decision) -> list[str]:
        kind, is_best = each.decision, each.chosen == each.best
        better = ["", ""] if is_best else [choice(kind, each.best), phrases.figure(each.cost, each)]
        made = [when(kind, each.trick), _who(hand, each.seat), choice(kind, each.chosen)]
        return [*made, *better, phrases.verdict(each)]

    columns = ["When", "Seat", "Chose", "Best", phrases.columns(hand.decisions[0])[-1], ""]
    return Section("Every choice", columns, [row(each) for each in hand.decisions])
