"""A tip's trial on one position, in words."""

from pinochle_analysis.render.tables import Section
from pinochle_analysis.trial.answers import Answers, Choices
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards
from pinochle_sim.history.draft import Draft
from pinochle_sim.model.script import Stage
from pinochle_sim.play.choices import Choice


def heading(trial: Answers) -> str:
    return f"{trial.tip} at the {trial.stage.value} stage of {trial.position.rules.title}"


def sections(trial: Answers) -> list[Section]:
    stage = trial.stage
    rows = {
        "Lowest legal bid" if stage.is_numeric else "Offered": trial.offered,
        "Worth keeping" if stage is Stage.KEEP else "Given to the tip": trial.given,
        "It returns" if isinstance(trial.kept, int) else "It keeps": trial.kept,
        "Chosen with it": trial.chosen,
        "Chosen without it": trial.without,
    }
    notes = [f"The tip {'changes' if trial.changed else 'does not change'} the choice."]
    if trial.is_searched:
        notes.append(
            "The search dealt the other hands from the cards that you did not name. The tip "
            "guides its playouts, and settles a tie."
        )
        if trial.position.first_trick > 1:
            notes.append("Tricks that are not in `played` counted for no one.")
    table = [[label, _worded(value, stage)] for label, value in rows.items()]
    choices = Section("", ["Strategy", trial.strategy], table, notes)
    return [Section(notes=[_situation(trial.position)]), choices]


def _situation(position: Draft) -> str:
    now = position.now
    assert now
    parts = [f"You hold {show_cards(now.hand)}."]
    if position.trump:
        turned = f", with {show_card(now.upcard)} turned up" if now.upcard else ""
        parts.append(f"Trump is {SUIT_NAMES[position.trump.value]}{turned}.")
    if now.decision == "meld":
        parts.append(f"You have won trick {now.trick}.")
    elif now.trick:
        unfinished = position.tricks[now.trick - position.first_trick :]
        so_far = " ".join(show_card(str(cell.card)) for each in unfinished for cell in each.cells)
        parts.append(f"At trick {now.trick} you {f'play after {so_far}' if so_far else 'lead'}.")
    if typed := [str(call.value or "pass") for call in position.calls if call.name]:
        parts.append(f"Bids: {', '.join(typed)}.")
    return " ".join(parts)


def _worded(value: Choices | Choice, stage: Stage) -> str:
    if value is None:
        return "it is not asked here"
    choices = value if isinstance(value, tuple) else [value]
    if stage is Stage.THROW_IN:
        return ", ".join("throw in" if each else "play on" for each in choices)
    names = [str(each) for each in choices]
    if stage.is_numeric or stage is Stage.MELD:
        return ", ".join(names).replace("_", " ")
    if stage is Stage.TRUMP:
        return ", ".join(SUIT_NAMES[suit] for suit in names)
    return show_cards(names)
