"""A drill's questions and answers, for its page and for the terminal."""

from collections import Counter
from typing import Any

from pinochle_analysis.drill.positions import Position, Positions
from pinochle_analysis.pricing.options import Option
from pinochle_analysis.render.phrases import capital
from pinochle_analysis.render.tables import Section
from pinochle_analysis.review import phrases
from pinochle_analysis.review.decisions import Decision
from pinochle_analysis.review.page import table_of
from pinochle_analysis.review.scenes import scenes
from pinochle_sim.cards.names import CARDS, in_order

_QUESTIONS = {
    "bid": "What do you call?",
    "trump": "Which suit do you name?",
    "bury": "Which cards do you bury?",
    "pass": "Which cards do you pass?",
    "throw-in": "Do you play on?",
    "meld": "What do you lay?",
}


def heading(drill: Positions) -> str:
    titles = dict.fromkeys(each.history.rules.title for each in drill.positions)
    return f"A drill in {' and '.join(titles)}"


def sections(drill: Positions) -> list[Section]:
    tips = Counter(d.cited.advice if d.cited else "No tip fits" for _, d in drill.positions)
    source = "your own mistakes" if drill.are_your_own else "the tips of the card"
    rows = [[tip, str(count)] for tip, count in tips.most_common()]
    return [
        Section(f"Positions from {source}", ["Tip", "Positions"], rows),
        Section(notes=[f"The page is {drill.path}. It needs no network."]),
    ]


def question(position: Position) -> dict[str, Any]:
    """A position as the page draws it, with the answer to each choice."""
    history, decision = position
    kind, (*earlier, scene) = decision.decision, scenes(history)
    # What a player at the table would remember: the meld, and the tricks.
    shown = [line for each in earlier if each["when"] == "Meld" for line in each["news"]]
    players = tuple("you" * (seat == decision.seat) for seat in range(history.rules.seats))
    return table_of(history, decision.seat, players) | {
        "scene": scene,
        "question": _QUESTIONS.get(kind, f"What do you {'lead' if decision.is_lead else 'play'}?"),
        "facts": [phrases.setting(history), *scene["news"]],
        "memory": [*shown, *phrases.tricks_played(history)],
        "options": [_answer(decision, each) for each in sorted(decision.options, key=_as_dealt)],
        "tip": decision.cited and decision.cited.advice,
    }


def _as_dealt(option: Option) -> tuple[int, str]:
    """An order that does not give the answer away."""
    pick = option.choice
    if isinstance(pick, str) and pick in CARDS:
        return in_order(CARDS).index(pick), ""
    return (int(pick or 0), "") if pick is None or isinstance(pick, int) else (1, str(pick))


def _answer(decision: Decision, option: Option) -> dict[str, Any]:
    kind, pick = decision.decision, option.choice
    is_wrong, cost = pick in decision.mistakes, phrases.cost(option.cost, decision)
    if is_wrong:
        text = f"That costs {cost}. Better: {phrases.action(kind, decision.best)}."
    elif pick != decision.best and option.cost.value > 0:
        text = f"It is close to the best, {phrases.choice(kind, decision.best)}: {cost} behind."
    else:
        worst = max(decision.options, key=lambda each: each.cost.value)
        dearest = f"{capital(phrases.choice(kind, worst.choice))} would cost"
        text = f"Nothing does better. {dearest} {phrases.cost(worst.cost, decision)}."
    tip = decision.tip_against(pick)
    return {
        "label": capital(phrases.choice(kind, pick)),
        "cards": pick if isinstance(pick, tuple) else [pick] * (kind == "play"),
        "right": not is_wrong,
        "best": pick == decision.best,
        "text": [text, phrases.reason(decision, pick)],
        "tip": tip and tip.advice,
    }
