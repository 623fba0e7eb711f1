"""The sentences that a review's tables and its page share."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from pinochle_analysis.experiment.statistics import Estimate
from pinochle_analysis.pricing.options import Pick
from pinochle_analysis.render.phrases import capital, listed
from pinochle_analysis.review.decisions import Decision, HandReview
from pinochle_analysis.review.reviewing import Reviewed
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards, show_hand
from pinochle_sim.history.history import History
from pinochle_sim.history.seats import seat_names
from pinochle_sim.rules.house import Rules

_TURNS = {
    "bid": "Auction",
    "kitty": "The kitty",
    "trump": "Naming trump",
    "bury": "Burying",
    "pass": "Passing cards",
    "throw-in": "After the meld",
}
_VERBS = {"trump": "name", "bury": "bury", "pass": "pass", "play": "play"}
_EFFECTS = {
    "tricks": ("your side takes {} {} points in tricks", "more", "fewer"),
    "meld": ("your side melds {} {}", "more", "less"),
    "their meld": ("the other side melds {} {}", "more", "less"),
    "score": ("your side scores {} {}", "more", "less"),
    "their score": ("the other side scores {} {}", "more", "less"),
    "our bid made": ("your side makes its bid on {} {} of the deals", "more", "fewer"),
    "our bid set": ("your side is set on {} {} of the deals", "more", "fewer"),
    "their bid made": ("an opponent makes his bid on {} {} of the deals", "more", "fewer"),
    "their bid set": ("an opponent is set on {} {} of the deals", "more", "fewer"),
}
_ENDINGS = {
    "made": "made it",
    "set": "was set",
    "thrown-in": "threw the hand in",
    "no-marriage": "had no marriage to name",
}


def names(hand: HandReview) -> tuple[str, ...]:
    return seat_names(hand.history.rules)


def side_names(rules: Rules) -> list[str]:
    return ["–".join(sorted(seat_names(rules)[side :: rules.sides])) for side in range(rules.sides)]


def by_side(rules: Rules, points: Sequence[int]) -> str:
    return ", ".join(
        f"{side} {each:,}" for side, each in zip(side_names(rules), points, strict=True)
    )


def when(kind: str, trick: int | None) -> str:
    is_after = kind in ("meld", "dix", "draw")
    return f"After trick {trick}" if is_after else _TURNS.get(kind, f"Trick {trick}")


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


def deed(kind: str, pick: Pick) -> str:
    """Say "plays Q♠", "bids 26" or "passes"."""
    verb, _, rest = action(kind, pick).partition(" ")
    return f"{ {'pass': 'passes', 'bury': 'buries'}.get(verb, verb + 's') } {rest}".strip()


def printable(name: str) -> str:
    return "".join(filter(str.isprintable, name))


def rounded(estimate: Estimate, unit: str = "", sign: str = "") -> str:
    """As "4.1 ±0.2", or "4" for a figure that is exact."""
    if not (reach := estimate.high - estimate.value):
        return f"{round(estimate.value, 1):{sign}zg}{unit}"
    return f"{estimate.value:{sign}z.1f}{unit} ±" + (
        f"{max(reach, 0.1):.1f}" if reach < inf else "?"
    )


def figure(estimate: Estimate, decision: Decision) -> str:
    """A loss, in points or in chance of the game."""
    return rounded(estimate.scaled(100), "%") if decision.options[0].win else rounded(estimate)


def cost(estimate: Estimate, decision: Decision) -> str:
    """The same, with its unit."""
    said = figure(estimate, decision)
    unit = decision.unit.removesuffix("s" * (said == "1"))
    return f"{said} of the game" if decision.options[0].win else f"{said} {unit}"


def columns(decision: Decision) -> list[str]:
    if decision.options[0].win:
        return ["Choice", "Chance of the game", "Chance lost"]
    return ["Choice", f"{capital(decision.unit)} ahead", f"{capital(decision.unit)} lost"]


def key(decision: Decision) -> str:
    """What the columns mean."""
    if decision.options[0].win:
        return (
            "The chance of winning the game after each choice, and how far that is below the best."
        )
    return (
        "Ahead: by how much the side outscores the others after each choice, on average. "
        "Lost: how far that falls short of the best choice."
    )


def ranking(decision: Decision) -> list[list[str]]:
    return [
        [
            choice(decision.decision, option.choice),
            rounded(option.win.scaled(100), "%") if option.win else rounded(option.margin, "", "+"),
            figure(option.cost, decision) if place else "best",
        ]
        for place, option in enumerate(decision.options)
    ]


def reason(decision: Decision, pick: Pick) -> str:
    """What the best choice brings about that a mistake does not."""
    effects = decision.effects.get(pick, {})
    by_size = sorted(effects, key=lambda name: -abs(effects[name].value))
    bids, scores = ([name for name in by_size if word in name] for word in ("bid", "score"))
    points = [name for name in by_size if name not in (*bids, *scores)]
    # Once the bidder is settled, made and set say the same. Scores say least, and come last.
    made = [name for name in bids if "made" in name]
    told = bids[:2] if decision.decision == "bid" else [*points[:2], *made[:1]]
    said = []
    for name in told or scores:
        size, (sentence, *words) = effects[name], _EFFECTS[name]
        amount = rounded(size if size.value > 0 else -size, "%" * (name in bids))
        said.append(sentence.format(amount, words[size.value < 0]))
    said[1:] = (each.removeprefix("your side ") if "your" in said[0] else each for each in said[1:])
    return f"That way {listed(said)}." * bool(said)


def verdict(decision: Decision) -> str:
    """A label for a choice that was made."""
    if decision.is_mistake or decision.chosen == decision.best:
        return "mistake" if decision.is_mistake else "best"
    if decision.cost.low > 0:
        return "slight"
    return "as good" if decision.is_exact else "too close to call"


def judgement(decision: Decision) -> str:
    """The `verdict`, as a sentence."""
    kind, lost = decision.decision, cost(decision.cost, decision)
    return {
        "mistake": f"This cost {lost}. Better: {action(kind, decision.best)}.",
        "best": "This was the best choice.",
        "slight": f"A shade worse than {choice(kind, decision.best)}, by {lost}.",
        "as good": f"As good as {choice(kind, decision.best)}.",
        "too close to call": f"Any gap from {choice(kind, decision.best)} is within the noise.",
    }[verdict(decision)]


def what_to_do(decision: Decision) -> str:
    kind = decision.decision
    level = [choice(kind, each.choice) for each in decision.options[1:] if each.cost.low <= 0]
    said = capital(action(kind, decision.best))
    if len(decision.options) == 1:
        return f"{said}: nothing else is legal."
    noise = "" if decision.is_exact else ", within the noise"
    return f"{said}." + f" As good{noise}: {', '.join(level)}." * bool(level)


def contract(history: History) -> str:
    """Say "North bid 31 in clubs", once the auction has given someone the bid."""
    if history.bidder is None or history.to_call is not None:
        return ""
    verb = "bid" if history.contract in history.calls else "was stuck with"
    trump = f" in {SUIT_NAMES[history.trump]}" if history.trump else ""
    return f"{seat_names(history.rules)[history.bidder]} {verb} {history.bid}{trump}"


def setting(history: History) -> str:
    """The calls so far; or, once the auction is over, the contract and the trump."""
    names, score = seat_names(history.rules), ""
    if history.totals:
        score = f" The game stands at {by_side(history.rules, history.totals)}."
    if history.to_call is None:
        return (
            f"{contract(history) or f'{SUIT_NAMES[str(history.trump)].title()} are trump'}.{score}"
        )
    calls = ", ".join(f"{names[seat]} {bid or 'pass'}" for seat, bid in history.calls)
    return (f"Calls: {calls}." if calls else "No one has called.") + score


def _trick(history: History, number: int) -> str:
    cards = (each for each in history.events if (each.kind, each.trick) == ("play", number))
    return ", ".join(f"{seat_names(history.rules)[e.seat]} {show_card(e.cards[0])}" for e in cards)


def tricks_played(history: History) -> list[str]:
    """A line for each trick that is over."""
    plays = Counter(each.trick for each in history.events if each.kind == "play")
    whole = (number for number, cards in plays.items() if cards == history.rules.seats)
    return [f"Trick {number}: {_trick(history, number)}." for number in whole]


def position(history: History, seat: int) -> str:
    """A seat's cards at the end of a history, with the calls or the trick that it faces."""
    name, due = seat_names(history.rules)[seat], history.waiting
    said = f"{name} holds {show_hand(history.holding(seat))}. {setting(history)}"
    if not due or due.kind != "play":
        return said
    trick = _trick(history, due.trick)
    return f"{said} The trick so far: {trick}." if trick else f"{said} {name} is on lead."


def outcome(hand: HandReview) -> str:
    """How the hand ended, or where its record stops."""
    history, ending, taken = hand.history, hand.written.ending, contract(hand.history)
    if due := history.waiting:
        start, name = f"{taken}. " * bool(taken), names(hand)[due.seat]
        if due.kind in ("kitty", "draw"):
            return f"{start}The record stops before {name}'s {due.kind} is given."
        to_do = {"trump": "name trump", "throw-in": "play on or throw in"}.get(due.kind, due.kind)
        to_do += f" to trick {due.trick}" * (due.kind == "play")
        return f"{start}The record stops with {name} to {to_do}."
    assert ending
    if history.is_ending and ending.score:
        return f"Points in these tricks: {by_side(history.rules, ending.score)}."
    if ending.outcome == "void":
        return "The hand is void."
    start = f"{taken} and {_ENDINGS[ending.outcome]}. " if ending.outcome else ""
    if not ending.score:
        return f"{start}The score depends on meld that is not given."
    return f"{start}{by_side(history.rules, ending.score)}."


def cautions(hand: HandReview) -> list[str]:
    """What was assumed, or could not be done."""
    written, history, notes = hand.written, hand.history, []
    if history.totals:
        left = "the last hand" if history.hands_left == 1 else f"{history.hands_left} hands to play"
        length = (
            ""
            if history.rules.game_points and history.hands_left > 1
            else f", with {left} (see HandsLeft)"
        )
        notes.append(
            f"The game stood at {by_side(history.rules, history.totals)}{length}, "
            "so choices are judged by the chance of winning it."
        )
    if history.is_ending:
        known = " All the hands are taken to be known to all." * history.is_open
        notes.append(f"The record starts in the play, so only the tricks to come count.{known}")
    if history.is_open and not all(each.is_exact for each in hand.turns):
        notes.append("Where too many cards are left to solve, the last tricks are played out.")
    if written.in_columns:
        notes.append("The tricks were read with a column for each seat: only that is legal.")
    if hand.score and written.stated_score not in (None, hand.score):
        notes.append(
            "The record gives another score. If it had house rules, name them with --game."
        )
    for seat in hand.seats:
        if (gap := history.gap_for(seat)) is not None:
            tag = "Buried" if history.events[gap].kind == "bury" else "Passed"
            notes.append(
                f"{names(hand)[seat]}'s review stops where {tag} is missing. Add it for the rest."
            )
    return notes


def method(review: Reviewed) -> str:
    every = [each for hand in review.hands for each in hand.turns]
    others = "the other side's" if review.hands[0].history.rules.sides == 2 else "the others' mean"
    sampled = (
        f"Each choice is priced on what its seat could know: {review.assume} plays out up to "
        f"{review.deals:,} deals of the hidden cards (seed {review.seed}), chosen by how well they "
        "explain the others' calls and plays. A ± gives the 95% interval. "
    ) * (not all(hand.history.is_open for hand in review.hands))
    solved = "The end game is solved exactly. " * any(each.is_exact for each in every)
    unit = review.hands[0].history.rules.score_unit
    return (
        f"{sampled}{solved}{capital(unit)} ahead are the side's score less {others}, and "
        f"{unit} lost are counted from the best choice."
    )
