"""A tip's trial on one position, in words."""

from pinochle_analysis.render.tables import Section
from pinochle_analysis.trial.result import Choices, Trial
from pinochle_sim.cards.names import SUIT_NAMES, show_card, show_cards
from pinochle_sim.history.typed_position import Position
from pinochle_sim.model.script import Stage
from pinochle_sim.play.choices import Choice


def heading(trial: Trial) -> str:
    return f"{trial.tip} at the {trial.stage.value} stage of {trial._position.rules.title}"


def tables(trial: Trial) -> dict[str, Section]:
    stage = trial.stage
    rows = {
        "Lowest legal bid" if stage.is_numeric else "Offered": trial.offered,
        "Worth keeping" if stage is Stage.KEEP else "Given to the tip": trial.given,
        "It returns" if isinstance(trial.kept, int) else "It keeps": trial.kept,
        "Chosen with it": trial.chosen,
        "Chosen without it": trial.without,
    }
    notes = [f"The tip {'changes' if trial.changed else 'does not change'} the choice."]
    if trial._searched:
        notes.append(
            "The search dealt the other hands from the cards that you did not name. The tip "
            "guides its playouts, and settles a tie."
        )
        if trial._position.tricks_unnamed:
            notes.append("Tricks that are not in `played` counted for no one.")
    table = [[label, _worded(value, stage)] for label, value in rows.items()]
    return {
        "position": Section(notes=[_situation(trial._position)]),
        "choices": Section("", ["Strategy", trial.strategy], table, notes),
    }


def _situation(position: Position) -> str:
    parts = [f"You hold {show_cards(position.hand)}."]
    if position.trump:
        turned = f", with {show_card(position.upcard)} turned up" if position.upcard else ""
        parts.append(f"Trump is {SUIT_NAMES[position.trump]}{turned}.")
    if position.stage is Stage.MELD:
        parts.append(f"You have won trick {position.trick_number}.")
    elif position.trick_number:
        so_far = " ".join(map(show_card, position.trick))
        verb = f"you play after {so_far}" if so_far else "you lead"
        parts.append(f"At trick {position.trick_number} {verb}.")
    if position.bids:
        parts.append(f"Bids: {', '.join(str(call or 'pass') for call in position.bids)}.")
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
