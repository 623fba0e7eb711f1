"""A player written in ordinary Python, which is given turns and answers with choices."""

from __future__ import annotations

import hashlib
import inspect
import pickle
import threading
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pinochle_sim.engine.cancellation import stop_if_asked
from pinochle_sim.inputs.errors import PinochleError, quoted
from pinochle_sim.model.layout import Numbers
from pinochle_sim.model.strategy import PYTHON_PACE, Strategy
from pinochle_sim.model.users_code import pickled
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import DECISIONS, NO_CHOICE
from pinochle_sim.players.answers import read_answers
from pinochle_sim.players.turn import Turn, turns_in

# Jobs are threads, and people's programs need not be safe for them. Python would take turns anyway.
_ONE_AT_A_TIME = threading.RLock()


@dataclass(frozen=True, eq=False)
class Player:
    """A function from a turn to a choice; or, if `batched`, from a list of turns to a list."""

    name: str
    function: Callable[[Any], Any]
    decisions: tuple[str, ...] = DECISIONS
    base: Any = "plain"  # the strategy that makes the other decisions
    batched: bool = False
    pace = PYTHON_PACE

    def __call__(self, turn: Any) -> Any:
        return self.function(turn)

    @property
    def advice(self) -> str:
        """The first paragraph of its docstring."""
        return " ".join((inspect.getdoc(self.function) or "Your player").split("\n\n")[0].split())

    def _key(self) -> object:
        return self.name, id(self.function), self.decisions, self.batched

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Player) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> Any:
        """The player stands under its function's name, where pickle would look for the function."""
        return _player_from, (pickled(vars(self)),)

    def __repr__(self) -> str:
        return f"<player {self.name}>"

    def description(self) -> dict[str, Any]:
        try:
            code = inspect.getsource(
                self.function if inspect.isroutine(self.function) else type(self.function)
            )
        except (OSError, TypeError):  # typed at a prompt, or not Python
            code = ""
        digest = hashlib.sha256(code.encode()).hexdigest()[:16]
        return {"player": self.name, "decisions": list(self.decisions), "code": digest}

    def choose(self, strategy: Strategy, batch: Batch, hands: Numbers, advised: Numbers) -> Numbers:
        turns, answers = turns_in(batch, hands), list[object]()

        def stopped(what: str, at: int) -> PinochleError:
            [turn] = turns_in(batch, hands[at : at + 1])  # the player may have changed its own
            return PinochleError(
                f"The player {self.name} {what}. That was on deal {batch.deals[hands[at]]}, "
                f"with seat {turn.seat} to {turn.decision}; the legal choices were {turn.legal}. "
                "The run was stopped."
            )

        with _ONE_AT_A_TIME:
            for asked in [turns] if self.batched else turns:
                stop_if_asked()
                try:
                    answers += self._answers(asked)
                except (Exception, SystemExit) as error:
                    among = f" in a batch of {len(turns)} turns" if self.batched else ""
                    raise stopped(f"raised {_described(error)}{among}", len(answers)) from error
        if len(answers) != len(turns):
            raise stopped(f"was given {len(turns)} turns, and answered {len(answers)}", 0)
        plans = read_answers(batch, hands, answers)
        for at in np.flatnonzero(plans[0] == NO_CHOICE).tolist():
            raise stopped(f"chose {quoted(answers[at])}, which is not legal", at)
        return plans

    def _answers(self, asked: Turn | list[Turn]) -> list[object]:
        answer = self.function(asked if isinstance(asked, Turn) else list(asked))
        is_list = self.batched and isinstance(answer, Iterable) and not isinstance(answer, str)
        return list(answer) if is_list else [answer]


def _player_from(fields: bytes) -> Player:
    return Player(**pickle.loads(fields))


def _described(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"{type(error).__name__}: {error}".rstrip(":. ")
        + f" ({place.filename}, line {place.lineno})"
    )
