"""The function behind `pinochle advise`: it reads what is asked, and sizes the work."""

from dataclasses import replace
from pathlib import Path

from pinochle_analysis.advice.answer import Advice, advice_on
from pinochle_analysis.advice.checks import check_lead, read_known
from pinochle_analysis.advice.fitting import with_signals_read
from pinochle_analysis.advice.leads import LeadAdvice, rank_leads
from pinochle_analysis.advice.stakes import TypedScore, read_score
from pinochle_sim.cards.notation import parse_suit
from pinochle_sim.engine.cancellation import interruptibly
from pinochle_sim.engine.dealing import TypedCards, read_dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.inputs.calls import TypedCalls, parse_calls
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.strategy import Strategy
from pinochle_sim.rules.hands import parse_hand
from pinochle_sim.rules.house import Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.master.shipped import master_for, misfit
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

# The usual deals, for tips and for a network. Few fit the suit that partner named, or his pass.
DEALS = {"bid": (8_000, 3_000), "pass": (24_000, 8_000), "lead": (30_000, 6_000)}
FEWEST_DEALS, MOST_DEALS = 100, 50_000  # every deal's table is kept, at some kilobytes each
MOST_DEALS_FOR_A_LEAD = 1_000_000
OPPONENT = 1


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
        plugin: Files of your own tips.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, parse_hand(hand, rules, whole=True), dealer, upcard, kitty)
    most = MOST_DEALS if rules.has_auction else MOST_DEALS_FOR_A_LEAD
    size = None if deals is None else whole_number("--deals", deals, FEWEST_DEALS, most)
    with naming("--bids"):
        calls = parse_calls(bids, rules.seats)
    with naming("--trump"):
        suit = None if trump is None else parse_suit(trump)
    standing = read_score(rules, score, hands_left)
    load_plugins(plugin)
    strategy = _assumed(rules, assume, master)

    def answer() -> Advice | LeadAdvice:
        caveat, pace = misfit(strategy, rules), bool(strategy.network)
        if not rules.has_auction:
            check_lead(dealing, calls, suit, buried, received)
            program, on_lead = Program(rules, [strategy] * 2), replace(dealing, dealer=OPPONENT)
            stakes = standing and standing.played_by(program)
            return rank_leads(program, on_lead, stakes, size or DEALS["lead"][pace], caveat)
        known = read_known(rules, dealing, calls, suit, buried, received)
        usual = DEALS["pass" if known.received or known.auction.you_passed else "bid"][pace]
        program = Program(rules, [strategy] * rules.sides)
        known = replace(known, score=standing and standing.played_by(program))
        return advice_on(program, with_signals_read(program, known), size or usual, caveat)

    return interruptibly(answer)


def _assumed(rules: Rules, assume: StrategyLike, master: str | Path | None) -> Strategy:
    if isinstance(assume, str) and assume == "master":
        return master_for(rules, master)
    if master is not None:
        raise PinochleError("--master and --assume each name who plays. Leave one out.")
    strategy = load_strategy(assume, rules)
    if strategy.chooser or (strategy.partner and strategy.partner.chooser):
        raise PinochleError(f"{strategy.name} is too slow to assume. Try --assume master.")
    return strategy
