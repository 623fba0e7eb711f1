"""The sentences that a review's tables and its page share."""

from collections.abc import Sequence

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.review.answer import Decision, HandReview, Option, Pick, Review
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards
from pinochle_sim.history.seats import seat_names
from pinochle_sim.rules.house import Rules

_TURNS = {
    "bid": "Auction",
    "trump": "Trump",
    "bury": "Burial",
    "pass": "Pass",
    "throw-in": "Throw-in",
}
_VERBS = {"trump": "name", "bury": "bury", "pass": "pass", "play": "play"}
_ENDINGS = {
    "made": "made it",
    "set": "was set",
    "thrown-in": "threw the hand in",
    "no-marriage": "had no marriage to name",
}


def names(hand: HandReview) -> tuple[str, ...]:
    return seat_names(hand.written.story.rules)


def by_side(rules: Rules, points: Sequence[int]) -> str:
    sides = (
        "–".join(sorted(seat_names(rules)[side :: rules.sides])) for side in range(rules.sides)
    )
    return ", ".join(f"{side} {each:,}" for side, each in zip(sides, points, strict=True))


def when(kind: str, trick: int | None) -> str:
    return f"After trick {trick}" if kind == "meld" else _TURNS.get(kind, f"Trick {trick}")


def choice(kind: str, pick: Pick) -> str:
    """Say "Q♠", "hearts" or "pass"."""
    if isinstance(pick, tuple):
        return show_cards(pick)
    if kind == "meld":
        name, _, suit = str(pick or "no meld").replace("_", " ").partition("marriage ")
        return f"marriage in {SUIT_NAMES[suit]}" if suit else name
    if kind == "throw-in":
        return "throw in" if pick else "play on"
    if kind == "bid":
        return str(pick or "pass")
    return SUIT_NAMES[str(pick)] if kind == "trump" else show_card(str(pick))


def action(kind: str, pick: Pick) -> str:
    """Say "play Q♠", "bid 26" or "pass"."""
    verb = {"bid": "bid" * bool(pick), "meld": "lay the" if pick else "lay"}.get(kind)
    return f"{_VERBS.get(kind, verb) or ''} {choice(kind, pick)}".strip()


def figure(estimate: Estimate, decision: Decision, short: bool = False) -> str:
    """A loss, in points or in chance of the game."""
    in_percent = decision.options[0].win is not None
    if decision.is_exact:
        return f"{estimate.value:.1%}" if in_percent else f"{estimate.value:g}"
    return _rounded(estimate.scaled(100 if in_percent else 1), "%" * in_percent, short=short)


def margin(option: Option, decision: Decision) -> str:
    """What an option leads to: the margin, or the chance of the game."""
    if decision.is_exact:
        return f"{option.win.value:.1%}" if option.win else f"{option.margin.value:+g}"
    if option.win:
        return _rounded(option.win.scaled(100), "%", short=True)
    return _rounded(option.margin, "", "+", short=True)


def _rounded(estimate: Estimate, unit: str, sign: str = "", short: bool = False) -> str:
    value = f"{estimate.value:{sign}z.1f}{unit}"
    if short:
        return f"{value} ±{max((estimate.high - estimate.low) / 2, 0.1):.1f}"
    return f"{value} ({estimate.low:z.1f} to {estimate.high:z.1f})"


def columns(decision: Decision) -> list[str]:
    return ["Choice", "Chance of the game" if decision.options[0].win else "Margin", "Behind"]


def ranking(decision: Decision) -> list[list[str]]:
    return [
        [choice(decision.decision, option.choice), margin(option, decision), behind]
        for place, option in enumerate(decision.options)
        for behind in [figure(option.behind, decision, short=True) if place else "best"]
    ]


def verdict(decision: Decision) -> str:
    """A label for a choice that was made."""
    if decision.is_mistake:
        return "mistake"
    if decision.chosen == decision.best:
        return "best"
    return (
        "slight"
        if decision.cost.low > 0
        else "as good"
        if decision.is_exact
        else "too close to call"
    )


def judgement(decision: Decision) -> str:
    kind, cost = decision.decision, figure(decision.cost, decision)
    cost += " of the game" if decision.game_loss else " points"
    better = action(kind, decision.best)
    return {
        "mistake": f"Better: {better}. This cost {cost}.",
        "best": "No choice did better.",
        "slight": f"A shade worse than {choice(kind, decision.best)}, by {cost}.",
        "as good": "No choice was better.",
        "too close to call": f"Any gap from {choice(kind, decision.best)} is within the noise.",
    }[verdict(decision)]


def what_to_do(decision: Decision) -> str:
    kind = decision.decision
    level = [choice(kind, each.choice) for each in decision.options[1:] if each.behind.low <= 0]
    said = action(kind, decision.best)
    said = said[0].upper() + said[1:]
    if len(decision.options) == 1:
        return f"{said}: nothing else is legal."
    noise = "" if decision.is_exact else ", within the noise"
    return f"{said}." + f" As good{noise}: {', '.join(level)}." * bool(level)


def outcome(hand: HandReview) -> str:
    """How the hand ended, or where its record stops."""
    story, ending, seats = hand.written.story, hand.written.ending, names(hand)
    trump = f" in {SUIT_NAMES[story.trump]}" if story.trump else ""
    bids = [event for event in story.events if event.kind == "bid" and event.choice]
    bidder, bid = (
        (bids[-1].seat, bids[-1].choice) if bids else (story.dealer, story.rules.dropped_bid)
    )
    contract = f"{seats[bidder]} {'bid' if bids else 'was stuck with'} {bid}{trump}"
    if story.waiting:
        waiting, start = (
            story.waiting,
            f"{contract}. " * (story.rules.has_auction and story.waiting.kind != "bid"),
        )
        if waiting.kind in ("kitty", "draw"):
            return (
                f"{start}The record stops before {seats[waiting.seat]}'s {waiting.kind} is given."
            )
        to_do = {"trump": "name trump", "throw-in": "play on or throw in"}.get(
            waiting.kind, waiting.kind
        )
        to_do += f" to trick {waiting.trick}" * (waiting.kind == "play")
        return f"{start}The record stops with {seats[waiting.seat]} to {to_do}."
    assert ending
    if ending.outcome == "void":
        return "The hand is void."
    start = f"{contract} and {_ENDINGS[ending.outcome]}. " if ending.outcome else ""
    if not ending.score:
        return f"{start}The score depends on meld that is not given."
    return f"{start}{by_side(story.rules, ending.score)}."


def cautions(hand: HandReview) -> list[str]:
    """What was assumed, or could not be done."""
    written, story, notes = hand.written, hand.written.story, []
    if story.totals:
        left = "the last hand" if story.hands_left == 1 else f"{story.hands_left} hands to play"
        length = (
            ""
            if story.rules.game_points and story.hands_left > 1
            else f", with {left} (see HandsLeft)"
        )
        notes.append(
            f"The game stood at {by_side(story.rules, story.totals)}{length}, "
            "so choices are judged by the chance of winning it."
        )
    if written.in_columns:
        notes.append("The tricks were read with a column for each seat: only that is legal.")
    if hand.score and written.stated_score not in (None, hand.score):
        notes.append(
            "The record gives another score. If it had house rules, name them with --game."
        )
    for seat, kind in hand.lacking:
        tag = "Buried" if kind == "bury" else "Passed"
        notes.append(
            f"{names(hand)[seat]}'s review stops where {tag} is missing. Add it for the rest."
        )
    return [*notes, hand.misfit] if hand.misfit else notes


def method(review: Review) -> str:
    exact = any(
        each and each.is_exact for hand in review.hands for each in (*hand.decisions, hand.next)
    )
    others = "the other's" if review.hands[0].written.story.rules.sides == 2 else "the others' mean"
    return (
        "Each choice is priced on what its seat could know: master plays out "
        f"{review.deals:,} deals of the hidden cards (seed {review.seed}), weighted by the "
        f"others' calls and plays. {'The end game is solved exactly. ' * exact}"
        f"A margin is the side's score less {others}. Intervals are 95%."
    )
