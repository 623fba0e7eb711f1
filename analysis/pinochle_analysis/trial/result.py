"""Try a tip on one position, typed as text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.trial import words
from pinochle_analysis.trial.answers import Answers, ask_tip
from pinochle_sim.cards.notation import Typed
from pinochle_sim.compiler.loops import tip_loop
from pinochle_sim.compiler.tip_checks.diagnosis import explained
from pinochle_sim.compiler.tip_checks.proofreading import prints, proofread
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.history.from_keywords import read_keywords
from pinochle_sim.inputs.calls import TypedCalls
from pinochle_sim.inputs.names import look_up
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.inputs.scores import TypedScore
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.model.strategy import Strategy, Tip
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.catalog import find_tip
from pinochle_strategies.editing import with_parameters, with_tip
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins


class Trial(Result, Answers):
    """What a tip does in one position. Cards are written "TH", suits "H", and a pass "pass"."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return words.sections(self)

    def to_dict(self) -> dict[str, Any]:
        names = ("tip", "stage", "strategy", "offered", "given", "kept", "chosen", "without")
        figures = {name: getattr(self, name) for name in names}
        lists = {key: list(value) for key, value in figures.items() if isinstance(value, tuple)}
        return figures | lists | {"stage": self.stage.value, "changed": self.changed}

    def rows(self) -> list[dict[str, Any]]:
        figures = self.to_dict().items()
        return [{k: " ".join(map(str, v)) if isinstance(v, list) else v for k, v in figures}]


def _stage(tip: Tip, rules: Rules, typed: Stage | str | None) -> Stage:
    stages = [stage.value for stage in tip.stages if stage in stages_of(rules)]
    name = typed.value if isinstance(typed, Stage) else stages[0] if typed is None else typed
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
    bids: TypedCalls = None,
    dealer: Count | None = None,
    bidder: Count | None = None,
    kitty: Typed | None = None,
    buried: Typed | None = None,
    passed: Typed | None = None,
    totals: TypedScore = None,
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
            with spare-meld-cards for a keep tip, which does nothing alone. `search` needs your
            whole hand, and deals the others from the cards that are not named.
        parameters: Values for the tip's parameters.
        seed: Seeds the tips' random draws.
    """
    rules = load_rules(game)
    load_plugins(plugin)
    tried = find_tip(tip, rules)
    asked = _stage(tried, rules, stage)
    position = read_keywords(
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
    )
    luck = whole_number("seed", seed, 0, 2**31 - 1)
    usual = "plain+spare-meld-cards" if asked is Stage.KEEP else "plain"
    having = replace(load_strategy(usual if strategy is None else strategy, rules), partner=None)
    if tried.name not in having.tips:
        having = with_tip(having, tried, rules.game)
    having = with_parameters(having, tried, {} if parameters is None else parameters)
    interruptibly(lambda: _check(having, rules))
    ask = partial(ask_tip, position, having, tried, asked, luck)
    # Plain tips are asked on this thread, where the debugger is.
    return Trial.of(interruptibly(ask) if having.chooser or having.network else ask())
