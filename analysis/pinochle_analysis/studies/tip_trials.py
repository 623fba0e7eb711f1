"""Try a tip on one position, typed as text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pinochle_analysis.experiment.result import Result
from pinochle_analysis.present.tables import Section
from pinochle_sim.cards.cardsets import less
from pinochle_sim.cards.names import SUIT_NAMES, SUITS, in_order, show_card, show_cards
from pinochle_sim.cards.notation import Typed
from pinochle_sim.cards.sets import Melds
from pinochle_sim.compiler.consulting import consult_uncompiled
from pinochle_sim.compiler.loops import tip_loop
from pinochle_sim.compiler.tip_checks.diagnosis import explained
from pinochle_sim.compiler.tip_checks.failures import not_finished
from pinochle_sim.compiler.tip_checks.proofreading import prints, proofread
from pinochle_sim.engine.program import Consultation
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.names import look_up
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.model.state import Deal
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.play.position import Staging
from pinochle_sim.play.typed_position import Position, read_position
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.catalog import find_tip
from pinochle_strategies.editing import with_parameters, with_tip, without_tip
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins
from pinochle_strategies.registry import GAMES_WITH_STAGE

Choices = tuple[str, ...] | int
Choice = str | int


@dataclass(frozen=True, repr=False)
class Trial(Result):
    """What a tip does in one position. Cards are written "TH", suits "H", and a pass "pass"."""

    tip: str
    stage: Stage
    strategy: str
    offered: Choices
    """The legal cards, suits or melds; or the lowest legal bid."""
    given: Choices | None
    """What the tips before it left for it. None if it is not asked in this position."""
    kept: Choices | None
    """What it left in turn; in bidding, the number that it returned."""
    chosen: Choice
    without: Choice
    """What the same strategy chooses without the tip."""
    _position: Position

    @property
    def changed(self) -> bool:
        """Whether the tip changed the choice."""
        return self.chosen != self.without

    def heading(self) -> str:
        return f"{self.tip} at the {self.stage.value} stage of {self._position.rules.title}"

    def _situation(self) -> str:
        position = self._position
        parts = [f"You hold {show_cards(position.hand)}."]
        if position.trump:
            parts.append(f"Trump is {SUIT_NAMES[position.trump]}.")
        if self.stage is Stage.MELD:
            parts.append(f"You have won trick {position.trick_number}.")
        elif position.trick_number:
            so_far = " ".join(map(show_card, position.trick))
            verb = f"you play after {so_far}" if so_far else "you lead"
            parts.append(f"At trick {position.trick_number} {verb}.")
        if position.bids:
            parts.append(f"Bids: {', '.join(str(call or 'pass') for call in position.bids)}.")
        return " ".join(parts)

    def _worded(self, value: Choices | Choice | None) -> str:
        if value is None:
            return "it is not asked here"
        if isinstance(value, int) or value == "pass":
            return str(value)
        names = [value] if isinstance(value, str) else value
        if self.stage is Stage.MELD:
            return ", ".join(names).replace("_", " ")
        if self.stage is Stage.TRUMP:
            return ", ".join(SUIT_NAMES[suit] for suit in names)
        return show_cards(names)

    def sections(self) -> list[Section]:
        is_numeric = self.stage.is_numeric
        rows = {
            "Lowest legal bid" if is_numeric else "Offered": self.offered,
            "Worth keeping" if self.stage is Stage.KEEP else "Given to the tip": self.given,
            "It returns" if is_numeric else "It keeps": self.kept,
            "Chosen with it": self.chosen,
            "Chosen without it": self.without,
        }
        verdict = f"The tip {'changes' if self.changed else 'does not change'} the choice."
        table = [[label, self._worded(value)] for label, value in rows.items()]
        return [
            Section(notes=[self._situation()]),
            Section("", ["Strategy", self.strategy], table, [verdict]),
        ]

    def to_dict(self) -> dict[str, Any]:
        figures = {k: v for k, v in vars(self).items() if not k.startswith("_")}
        lists = {key: list(value) for key, value in figures.items() if isinstance(value, tuple)}
        return figures | lists | {"stage": self.stage.value, "changed": self.changed}

    def rows(self) -> list[dict[str, Any]]:
        return [{k: " ".join(v) if isinstance(v, list) else v for k, v in self.to_dict().items()}]


def _choices(deal: Deal, stage: Stage) -> Choices:
    """What a tip of this stage works on."""
    if stage.is_numeric:
        return deal.jump if stage is Stage.JUMP else deal.limit
    if stage is Stage.MELD:
        return tuple(Melds(deal.choices.bits))
    if stage is Stage.TRUMP:
        return tuple(suit for suit in SUITS if any(card[1] == suit for card in deal.choices))
    return tuple(in_order(deal.keep if stage is Stage.KEEP else deal.choices))


def _decide(position: Position, strategy: Strategy, watched: Tip) -> dict[str, Any]:
    """Put the position to a strategy, noting what one tip is given and what it keeps."""
    stage = position.stage
    seen: dict[str, Any] = {"given": None, "kept": None}

    def consult(step: Step, deal: Deal) -> None:
        if not deal.choices:
            raise PinochleError(f"This hand has nothing to choose at the {stage.value} stage.")
        legal = Stage.PLAY if stage is Stage.KEEP else stage
        seen["offered"] = deal.lowest_bid if stage.is_numeric else _choices(deal, legal)
        for asked in step.stages:
            for use in strategy.in_stage(asked):
                given, deal.now.salt = _choices(deal, asked), Consultation(asked, use, 1).salt
                try:
                    consult_uncompiled(use, asked, deal)
                except Exception as error:
                    raise not_finished(use.tip, asked, error) from None
                if use.tip is watched and asked is stage:
                    seen.update(given=given, kept=_choices(deal, asked))

    staging = Staging(position, consult)
    decision, deal = staging.reach().decision, staging.deal
    held = deal.hand
    staging.run_step()
    if decision == "bid":
        return seen | {"chosen": "pass" if deal.passed[0] else deal.bid}
    if decision == "meld":
        return seen | {"chosen": next(iter(deal.last_meld), "no meld")}
    if decision == "trump":
        return seen | {"chosen": next(iter(deal.trump))[1]}
    return seen | {"chosen": next(iter(less(held, deal.hands[0])))}


def _stage(tip: Tip, rules: Rules, typed: Stage | str | None) -> Stage:
    stages = [stage.value for stage in tip.stages if rules.game in GAMES_WITH_STAGE[stage]]
    name = typed.value if isinstance(typed, Stage) else typed or stages[0]
    return Stage(look_up(f"{rules.game} stage of {tip.name}", name, stages))


def _check(strategy: Strategy, rules: Rules) -> None:
    """Plain Python accepts much that a run would not, so users' tips are compiled here too."""
    for tip in (use.tip for use in strategy.uses if not use.tip.built_in):
        for stage in tip.stages:
            proofread(tip, stage)
            if not any(prints(tip, stage)):
                with explained(tip, stage):
                    tip_loop(tip, stage, rules)


@takes_plugins
def try_tip(
    tip: Tip | str,
    *,
    hand: Typed,
    game: Game = None,
    stage: Stage | str | None = None,
    trump: str | None = None,
    upcard: str | None = None,
    trick: Typed | None = None,
    played: Typed | None = None,
    trick_number: Count | None = None,
    melds: Typed | Mapping[int, Typed] | None = None,
    just_melded: bool = False,
    bids: str | Iterable[Count | None] | None = None,
    dealer: Count | None = None,
    bidder: Count | None = None,
    kitty: Typed | None = None,
    buried: Typed | None = None,
    passed: Typed | None = None,
    totals: Iterable[Count] | None = None,
    strategy: StrategyLike | None = None,
    parameters: Mapping[str, float] | None = None,
    seed: Count = 0,
    plugin: Plugins = None,
) -> Trial:
    """Ask a tip about one position, as plain Python, so that print and a debugger work in it.

    You are seat 0, and seat 1 is on your left. A card that is not named is taken to be still out.

    Args:
        tip: A tip, or its name.
        hand: The cards that you hold now, face-up ones included.
        stage: Which of the tip's stages. Defaults to its first in this game.
        trump: The suit, from burying onward. In two-handed `upcard` may name it.
        trick: The cards already in this trick, in the order played. With none, you lead.
        played: The whole tricks just before this one, each in the order played.
        trick_number: From 1. Defaults to what the size of the hand and `played` imply.
        melds: Face-up melds in the order laid: yours as a list, or {seat: list}.
        just_melded: Two-handed: the leader laid his last meld after the last trick.
        bids: The calls from the dealer's left, as in "25 pass 26".
        dealer: A seat. Defaults to the one that fits the bids, or else the one on your right.
        bidder: A seat. Defaults to you, or to partner if you are passing from a hand as dealt.
        kitty: The three cards that were shown.
        buried: The cards that you have buried so far; `passed` likewise.
        totals: The game's score before this hand, by side.
        strategy: The strategy that the tip is added to, or is already in. Defaults to plain,
            with spare-meld-cards for a keep tip, which does nothing alone.
        parameters: Values for the tip's parameters.
        seed: Seeds the tips' random draws.
    """
    rules = load_rules(game)
    load_plugins(plugin)
    tried = find_tip(tip, rules.game)
    asked = _stage(tried, rules, stage)
    position = read_position(
        rules,
        asked,
        hand=hand,
        trump=trump,
        upcard=upcard,
        trick=trick,
        played=played,
        trick_number=trick_number,
        melds=melds,
        just_melded=just_melded,
        bids=bids,
        dealer=dealer,
        bidder=bidder,
        kitty=kitty,
        buried=buried,
        passed=passed,
        totals=totals,
        seed=seed,
    )
    usual = "plain+spare-meld-cards" if asked is Stage.KEEP else "plain"
    having = load_strategy(strategy or usual, rules)
    if tried.name not in having.tips:
        having = with_tip(having, tried, rules.game)
    having = with_parameters(having, tried, parameters or {})
    _check(having, rules)
    seen = _decide(position, having, having.uses[having.tips.index(tried.name)].tip)
    without = _decide(position, without_tip(having, tried), tried)["chosen"]
    return Trial(tried.name, asked, having.name, **seen, without=without, _position=position)
