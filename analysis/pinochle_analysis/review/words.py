"""A review as tables: what to do now, the costliest mistakes, and then every choice."""

from collections.abc import Iterator

from pinochle_analysis.render.phrases import capital
from pinochle_analysis.render.tables import Section
from pinochle_analysis.review import phrases
from pinochle_analysis.review.decisions import Decision, HandReview
from pinochle_analysis.review.phrases import choice, rounded, when
from pinochle_analysis.review.reviewing import Reviewed
from pinochle_analysis.review.summary import Habit, Summary

MOST_MISTAKES = 5
NO_HABITS = "Breaking a tip of the card has cost nothing that stands out from the noise."
_KINDS = {
    "bid": "Bidding",
    "trump": "Naming trump",
    "bury": "Burying",
    "pass": "Passing cards",
    "throw-in": "Throwing in",
    "meld": "Melding",
    "lead": "Leading",
    "follow": "Following",
}
_YARDSTICKS = {"plain": "a beginner", "basic": "the card", "master": "the strongest"}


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


def summary_sections(review: Reviewed) -> list[Section]:
    """The losses, and then each habit with positions from the player's own hands."""
    found = losses(review, review.summary)
    for number, habit in enumerate(review.summary.habits, 1):
        title = f"Habit {number}: breaking the tip “{habit.tip.advice}”"
        found.append(Section(title, notes=[cost_of(habit, review)]))
        for place, decision in habit.examples:
            hand = review.hands[place]
            example = mistake(hand, decision, f"Hand {place + 1} (line {hand.written.line}). ")
            found.append(Section(notes=[f"{example.title}.", *example.notes[:2]]))
    return [*found, *[Section(notes=[NO_HABITS])] * (not review.summary.habits), closing(review)]


def losses(review: Reviewed, summary: Summary) -> list[Section]:
    """What the player loses a hand: beside some strategies, and by kind of decision."""
    unit, seats = review.hands[0].history.rules.score_unit, {h.seats for h in review.hands}
    who = phrases.printable(review.player or "") or "The player"
    if not review.player and max(map(len, seats)) > 1:
        who = "Each seat"
    elif not review.player and len(seats) == 1:
        who = phrases.names(review.hands[0])[review.hands[0].seats[0]]
    others = [
        [f"{name}, {_YARDSTICKS.get(name)}", rounded(loss), rounded(excess, sign="+")]
        for name, (loss, excess) in summary.yardsticks.items()
    ]
    kinds = [
        [_KINDS[kind], f"{choices:,}", rounded(loss)]
        for kind, (choices, loss) in summary.by_decision.items()
    ]
    a_hand = f"{capital(unit)} lost a hand"
    return [
        Section(
            f"{who} loses {rounded(summary.loss)} {unit} a hand",
            ["At the same turns", a_hand, f"{who} loses more by"],
            [[who, rounded(summary.loss), ""], *others],
            ["Each choice is set against the best, less the luck in which one looked best."],
        ),
        Section("By kind of decision", ["Decision", "Choices", a_hand], kinds),
    ]


def cost_of(habit: Habit, review: Reviewed) -> str:
    times = {1: "once", 2: "twice"}.get(habit.times, f"{habit.times:,} times")
    unit = review.hands[0].history.rules.score_unit
    return f"Broken {times}, for {rounded(habit.loss)} {unit} a hand against following the card."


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
        phrases.position(hand.history.before(decision.place), decision.seat),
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
