"""A review as tables: what to do now, the costliest mistakes, and then every choice."""

from collections.abc import Iterator

from pinochle_analysis.render.tables import Section
from pinochle_analysis.review import phrases
from pinochle_analysis.review.answer import Decision, HandReview, Review
from pinochle_analysis.review.phrases import choice, figure, when

MOST_MISTAKES = 5


def heading(review: Review) -> str:
    titles = dict.fromkeys(hand.written.story.rules.title for hand in review.hands)
    hands = "a hand" if len(review.hands) == 1 else f"{len(review.hands)} hands"
    return f"Review of {hands} of {' and '.join(titles)}"


def tables(review: Review) -> dict[str, Section]:
    """Of several hands, each has its number in its tables' names, and no list of all choices."""
    found, is_alone = {}, len(review.hands) == 1
    for number, hand in enumerate(review.hands, 1):
        title = "" if is_alone else f"Hand {number}, from line {hand.written.line}"
        for name, section in _hand(hand, title):
            if is_alone or name != "choices":
                found[name if is_alone else f"{name} {number}"] = section
    page = [f"The page is {review.path}."] if review.path else []
    return found | {"method": Section(notes=[phrases.method(review), *page])}


def _hand(hand: HandReview, title: str) -> Iterator[tuple[str, Section]]:
    yield "outcome", Section(title, notes=[phrases.outcome(hand), *phrases.cautions(hand)])
    if due := hand.next:
        notes = [f"Tip: {due.advice} ({due.tip})"] if due.tip else []
        title = f"{_who(hand, due.seat)}, now: {phrases.what_to_do(due)}"
        yield "next", Section(title, phrases.columns(due), phrases.ranking(due), notes)
    if not hand.decisions:
        return
    worst, count = hand.mistakes[:MOST_MISTAKES], len(hand.decisions)
    if worst:
        tips = [f"{n}. {each.advice} ({each.tip})" for n, each in enumerate(worst, 1) if each.tip]
        rows = [[str(n), *_row(hand, each)] for n, each in enumerate(worst, 1)]
        title = "The mistakes that cost most" if len(worst) > 1 else "The one mistake"
        yield (
            "mistakes",
            Section(
                title,
                ["", *_columns(worst[0], "Better")],
                rows,
                ["Tips that apply:", *tips] * bool(tips),
            ),
        )
    else:
        choices = f"{count} choices" if count > 1 else "the one choice"
        yield "mistakes", Section(notes=[f"No mistake stands out from the noise in {choices}."])
    rows = [[*_row(hand, each), phrases.verdict(each)] for each in hand.decisions]
    yield "choices", Section("Every choice", [*_columns(hand.decisions[0], "Best"), ""], rows)


def _who(hand: HandReview, seat: int) -> str:
    player = "".join(filter(str.isprintable, hand.written.players[seat]))
    return phrases.names(hand)[seat] + f" ({player})" * bool(player)


def _columns(decision: Decision, best: str) -> list[str]:
    return [
        "When",
        "Seat",
        "Chose",
        best,
        "Cost in games" if decision.game_loss else "Cost in points",
    ]


def _row(hand: HandReview, decision: Decision) -> list[str]:
    kind, is_best = decision.decision, decision.chosen == decision.best
    better = ["", ""] if is_best else [choice(kind, decision.best), figure(decision.cost, decision)]
    return [
        when(kind, decision.trick),
        _who(hand, decision.seat),
        choice(kind, decision.chosen),
        *better,
    ]
