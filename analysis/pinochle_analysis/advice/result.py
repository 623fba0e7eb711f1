"""`advise()`, and what it returns."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from pinochle_analysis.advice import tables
from pinochle_analysis.advice.answer import Answer, advice_on
from pinochle_analysis.advice.leads import Leads, rank_leads
from pinochle_analysis.advice.situation import Position, Situation
from pinochle_analysis.beliefs.players import assumed_players
from pinochle_analysis.experiment.statistics import flat
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_sim.cards.notation import parse_suit
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.games.counting import count_meld
from pinochle_sim.history.from_flags import read_flags
from pinochle_sim.inputs.calls import TypedCalls
from pinochle_sim.inputs.errors import naming
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.inputs.scores import TypedScore
from pinochle_sim.rules.hands import parse_hand
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers
from pinochle_strategies.loading import StrategyLike
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

# The usual deals, for tips and for a network. Only some fit each suit that partner may name.
DEALS = {"bid": (8_000, 3_000), "pass": (24_000, 8_000), "lead": (30_000, 6_000)}
FEWEST_DEALS, MOST_DEALS = 100, 50_000  # every deal's table is kept, at some kilobytes each
MOST_DEALS_FOR_A_LEAD = 1_000_000


def _shared_keys(advice: Answer | Leads) -> dict[str, Any]:
    history, win = advice.position.history, advice.win
    game = {"score": list(history.totals), "hands_left": history.hands_left}
    asked = {"assume": advice.assume, "caveat": None, "deals": advice.deals, "seed": advice.seed}
    return ({"win": win.as_dict()} | game if win else {}) | asked


class Advice(Result, Answer):
    """What to bid, name, bury or pass.

    `bid` is the highest worth making, or None for a pass. Once you have won, it is your contract.
    """

    def heading(self) -> str:
        return f"Advice in {self.rules.title}"

    def sections(self) -> list[Section]:
        return tables.of_an_auction(self)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"trump": suit.trump, "meld": suit.meld, "bid": bid, **chance.as_dict("chance")}
            for suit in self.suits
            for bid, chance in suit.make.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        history, bidding = self.position.history, self.bidding
        return {
            "trump": self.trump,
            "bid": self.bid,
            "call": self.call,
            "suits": [suit.to_dict() for suit in self.suits],
            "after_kitty": self.after_kitty and self.after_kitty.to_dict(),
            "passing": bidding and bidding.passing.as_dict("margin"),
            "limits": [each.to_dict() for each in (bidding.limits if bidding else ())],
            "throw_in": self.throw_in and self.throw_in.to_dict(),
            "dealer": history.dealer,
            "turn": history.to_call,
            "bids": [{"seat": seat, "bid": bid or None} for seat, bid in history.calls],
            "signals": [each._asdict() for each in self.signals],
            "fit": asdict(self.fit),
        } | _shared_keys(self)


class LeadAdvice(Result, Leads):
    """The opening leads of a two-handed hand, best first."""

    def heading(self) -> str:
        return f"The opening lead in {self.rules.title}"

    def sections(self) -> list[Section]:
        return tables.of_a_lead(self)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"card": each.choice, **each.margin.as_dict("margin")}
            | flat("against_best", -each.loss)
            | (flat("win", each.win) if each.win else {})
            for each in self.leads
        ]

    def to_dict(self) -> dict[str, Any]:
        meld = sum(each.points for each in count_meld(self.position.hand, self.trump, self.rules))
        return {
            "trump": self.trump,
            "bid": None,
            "call": None,
            "suits": [{"trump": self.trump, "meld": meld, "make": []}],
            "lead": self.lead,
            "leads": [
                {"card": each.choice, **each.figures(), "against_best": (-each.loss).as_dict()}
                for each in self.leads
            ],
        } | _shared_keys(self)


@takes_plugins
def advise(
    hand: TypedCards,
    *,
    game: Game = None,
    dealer: Count | None = None,
    bids: TypedCalls = None,
    kitty: TypedCards | None = None,
    upcard: str | None = None,
    trump: str | None = None,
    buried: TypedCards | None = None,
    received: TypedCards | None = None,
    score: TypedScore = None,
    hands_left: Count | None = None,
    assume: StrategyLike = "master",
    master: str | Path | None = None,
    deals: Count | None = None,
    seed: Count = 0,
    jobs: Count | None = None,
    plugin: Plugins = None,
) -> Advice | LeadAdvice:
    """What to bid, name, bury or pass with a hand, or in the two-handed game what to lead.

    Args:
        hand: Your cards as dealt. You are seat 0, and seat 1 is on your left.
        game: A game's name, a rules file or rules.
        dealer: The dealer's seat. By default, the one that makes it your turn.
        bids: Every call so far, from the dealer's left: "26 pass 27".
        kitty: The kitty, once it is shown.
        upcard: The two-handed upcard.
        trump: The suit, once it is named; or the only one to consider.
        buried: The cards that you buried, where partner passes you others afterwards.
        received: The cards that partner has passed you. It needs `trump`.
        score: The game's score, yours first: "120,95". The game is then played for, not points.
        hands_left: How many hands the game can still last, this one included.
        assume: The strategy by which everyone is taken to bid and play.
        master: A file from `train`, to assume in place of the `master` that is shipped.
        deals: How many deals of the hidden cards to play.
        seed: The same seed gives the same answer.
        jobs: How many cores to use.
        plugin: Files of your own tips.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, parse_hand(hand, rules, whole=True), dealer, upcard, kitty)
    most = MOST_DEALS if rules.has_auction else MOST_DEALS_FOR_A_LEAD
    size = None if deals is None else whole_number("--deals", deals, FEWEST_DEALS, most)
    with naming("--trump"):
        suit = None if trump is None else parse_suit(trump)
    history = read_flags(
        rules,
        dealing,
        bids=bids,
        trump=suit,
        buried=buried,
        received=received,
        score=score,
        hands_left=hands_left,
    )
    position = Position(history, suit)
    asked = "lead" if not rules.has_auction else "pass" if position.you_passed else "bid"
    load_plugins(plugin)
    with workers(jobs) as crew:
        players = interruptibly(lambda: assumed_players(rules, assume, master))
        usual = DEALS[asked][bool(players.lineup[0].network)]
        situation = Situation(position, players, size or usual, dealing.seed, crew)
        if rules.has_auction:
            return Advice.of(interruptibly(lambda: advice_on(situation)))
        return LeadAdvice.of(interruptibly(lambda: rank_leads(situation)))
