"""What the engine does with a tip's answer, stage by stage.

Each function is a template: `advise` stands for the tip, and is filled in for each one. They store
an answer whether or not the tip was asked, as a store under a condition is slow in vector code.
"""

import math
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from pinochle_sim.cards.cardsets import ALL_CARDS, NO_CARDS, suits
from pinochle_sim.cards.sets import Cards, Melds, helper, small
from pinochle_sim.compiler.inspection import snapshot
from pinochle_sim.compiler.tip_checks.proofreading import proofread, refuse_printing
from pinochle_sim.games.bidding import is_legal_call
from pinochle_sim.model.formula import evaluated
from pinochle_sim.model.script import Stage
from pinochle_sim.model.state import PLAY_ON, THROW_IN, Deal
from pinochle_sim.model.strategy import Tip, Use
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import HIGHEST_BID

Parameters = tuple[float, ...]
advise: Any = None
is_checked = False  # true for users' tips; the check would keep a loop from being vectorised


@helper
def narrowed(choices: Cards, advice: Cards) -> Cards:
    """A tip that would leave nothing is skipped."""
    return choices & advice or choices


@helper
def within_reason(number: float, is_checked: bool) -> int:
    if is_checked and (isinstance(number, bool) or not math.isfinite(number)):
        raise TypeError
    return small(max(-HIGHEST_BID, min(number, HIGHEST_BID)))


def _cards(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    cards = deal.choices
    advice = cards & advise(View(deal), cards, *parameters) if is_asked else NO_CARDS
    deal.choices = advice or cards


def _suits(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    advice = ALL_CARDS & advise(View(deal), deal.choices, *parameters) if is_asked else ALL_CARDS
    deal.choices = narrowed(deal.choices, suits(advice))


def _melds(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    melds = Melds(deal.choices.bits)
    advice = melds & advise(View(deal), melds, *parameters) if is_asked else melds
    deal.choices = narrowed(deal.choices, Cards(advice.bits))


def _keep(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    deal.keep &= ALL_CARDS & advise(View(deal), deal.keep, *parameters) if is_asked else ALL_CARDS


def _limit(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    limit = deal.limit
    answer = within_reason(advise(View(deal), limit, *parameters), is_checked) if is_asked else 0
    deal.limit = answer if is_asked else limit


def _jump(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    jump = deal.jump
    answer = within_reason(advise(View(deal), jump, *parameters), is_checked) if is_asked else 0
    deal.jump = answer if is_asked else jump


def _call(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    call = deal.call
    answer = within_reason(advise(View(deal), call, *parameters), is_checked) if is_asked else call
    deal.call = answer if is_legal_call(deal, answer) else call


def _truth(deal: Deal, is_asked: bool, parameters: Parameters) -> None:
    choices = deal.choices
    is_asked &= choices != PLAY_ON  # a sentence has settled it
    throws_in = bool(advise(View(deal), choices == THROW_IN, *parameters)) if is_asked else False
    deal.choices = (THROW_IN if throws_in else PLAY_ON | THROW_IN) if is_asked else choices


CONSULT: dict[Stage, Callable[[Deal, bool, Parameters], None]] = {
    Stage.VALUE: _limit,
    Stage.BID: _limit,
    Stage.JUMP: _jump,
    Stage.CALL: _call,
    Stage.TRUMP: _suits,
    Stage.BURY: _cards,
    Stage.PASS: _cards,
    Stage.THROW_IN: _truth,
    Stage.KEEP: _keep,
    Stage.TAKE: _cards,
    Stage.PLAY: _cards,
    Stage.MELD: _melds,
}
CONSULT_A_FORMULA = CONSULT | {Stage.THROW_IN: _cards}  # which may also rule throwing in out


def filled_in(template: Callable[..., Any], **names: Any) -> Any:
    """A copy of a template, with some of its globals filled in."""
    return helper(FunctionType(template.__code__, template.__globals__ | names))


def users_consultation(tip: Tip, stage: Stage) -> Any:
    """The template filled in with a user's tip, once that has been read for slips."""
    proofread(tip, stage)
    refuse_printing(tip, stage)
    return filled_in(CONSULT[stage], advise=snapshot(tip.functions[stage]), is_checked=True)


def consult_uncompiled(use: Use, stage: Stage, deal: Deal) -> None:
    """Ask a tip about one deal, as plain Python."""
    if not evaluated(use.tip.only_when, View(deal), {}):
        return
    function = partial(use.tip.functions[stage], **use.parameters)
    consult = (CONSULT_A_FORMULA if stage in use.tip.formulas else CONSULT)[stage]
    filled_in(consult, advise=function, is_checked=True)(deal, True, ())
