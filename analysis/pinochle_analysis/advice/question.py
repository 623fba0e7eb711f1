"""The function behind `pinochle advise`: check what is asked, and put the answer together."""

from collections import Counter
from dataclasses import replace

from pinochle_analysis.advice.answer import Advice, SuitAdvice
from pinochle_analysis.advice.calls import Auction, Call, TypedBids, parse_bids, read_auction
from pinochle_analysis.advice.contracts import Contract, contracts
from pinochle_analysis.advice.discards import usual_discard
from pinochle_analysis.advice.leads import LeadAdvice, rank_leads
from pinochle_analysis.advice.limits import how_high
from pinochle_analysis.advice.playouts import PASS, YOU, Playouts
from pinochle_analysis.advice.position import Position, fitting_deals, with_signals_read
from pinochle_analysis.experiment.statistics import Sums
from pinochle_sim.cards.names import SUIT_NAMES, in_order, show_card
from pinochle_sim.cards.notation import parse_suit
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.dealing import Dealing, TypedCards, read_dealing
from pinochle_sim.games.counting import count_meld, married
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.hands import parse_cards, parse_hand
from pinochle_sim.rules.house import HIGHEST_BID, Rules
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_strategies.loading import StrategyLike, load_strategy
from pinochle_strategies.plugins import Plugins, load_plugins, takes_plugins

DEALS_FOR_A_BID, DEALS_FOR_A_LEAD = 8_000, 30_000
DEALS_FOR_A_PASS = 24_000  # few of them fit the suit that partner named, or the cards he passed
FEWEST_DEALS, MOST_DEALS = 100, 50_000  # every deal's table is kept, at some kilobytes each
MOST_DEALS_FOR_A_LEAD = 1_000_000
OPPONENT = 1


@takes_plugins
def advise(
    hand: TypedCards,
    *,
    game: Game = None,
    dealer: Count | None = None,
    bids: TypedBids = None,
    kitty: TypedCards | None = None,
    upcard: str | None = None,
    trump: str | None = None,
    received: TypedCards | None = None,
    assume: StrategyLike = "expert",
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
        kitty: The three-handed kitty, once you have won it.
        upcard: The two-handed upcard.
        trump: The suit, once it is named; or the only one to consider.
        received: The cards that partner has passed you. It needs `trump`.
        assume: The strategy by which everyone is taken to bid and play.
        deals: How many deals of the hidden cards to play.
        seed: The same seed gives the same answer.
        plugin: Files of your own tips.
    """
    rules = load_rules(game)
    dealing = read_dealing(rules, seed, parse_hand(hand, rules, whole=True), dealer, upcard, kitty)
    most = MOST_DEALS if rules.has_auction else MOST_DEALS_FOR_A_LEAD
    size = None if deals is None else whole_number("--deals", deals, FEWEST_DEALS, most)
    calls = parse_bids(bids)
    with naming("--trump"):
        suit = None if trump is None else parse_suit(trump)
    passed = _read_received(rules, dealing, received, suit)
    if not rules.has_auction:
        _check_lead(dealing, bool(calls), suit)
    load_plugins(plugin)
    strategy = load_strategy(assume, rules)
    if strategy.chooser:
        raise PinochleError(f"{strategy.name} is too slow to assume. Try --assume expert.")
    playouts = Playouts(rules, strategy)
    if not rules.has_auction:
        return rank_leads(playouts, replace(dealing, dealer=OPPONENT), size or DEALS_FOR_A_LEAD)

    you_won = bool(dealing.bottom or passed)
    auction = read_auction(playouts, dealing.dealer, calls, YOU if you_won else None)
    if you_won and not calls:
        flag = "--received" if passed else "--kitty"
        raise PinochleError(f"{flag} needs the auction too. Add --bids, or just your last bid.")
    if you_won and (auction.bidder != YOU or not auction.is_over):
        raise PinochleError(
            f"{'--received' if passed else '--kitty'} is for the bidder, but these calls do not "
            "leave the bid with you (seat 0). Check --bids and --dealer."
        )
    position = Position(replace(dealing, dealer=auction.dealer), auction, suit, passed)
    _check_something_is_left(playouts, auction)
    _check_trump(rules, position)
    usual = DEALS_FOR_A_PASS if passed or auction.you_passed else DEALS_FOR_A_BID
    return _advice(playouts, with_signals_read(playouts, position), size or usual)


def _check_lead(dealing: Dealing, has_calls: bool, suit: str | None) -> None:
    if has_calls:
        raise PinochleError("two-handed has no auction. Leave out --bids, or check --game.")
    if not dealing.bottom:
        raise PinochleError(
            "Advice in two-handed needs the upcard, as in --upcard 9H. "
            "For advice on a bid, name the game, as in --game partnership."
        )
    if suit not in (None, dealing.bottom[0][1]):
        raise PinochleError("In two-handed the upcard names trump. Leave out --trump.")
    if dealing.dealer == YOU:
        raise PinochleError("The dealer does not lead first. If you are on lead, use --dealer 1.")


def _read_received(
    rules: Rules, dealing: Dealing, received: TypedCards | None, suit: str | None
) -> tuple[str, ...]:
    if received is None:
        return ()
    if not rules.pass_cards:
        raise PinochleError(f"No cards are passed in {rules.title}. Leave out --received.")
    with naming("--received"):
        cards = parse_cards(received, rules)
    if len(cards) != rules.pass_cards:
        raise PinochleError(f"--received needs the {rules.pass_cards} passed, not {len(cards)}.")
    for card in Counter(dealing.hand + cards) - Counter(rules.pack):
        raise PinochleError(
            f"The hand and --received have more copies of {show_card(card)} than the pack's "
            f"{rules.copies}. Change one of them."
        )
    if suit is None:
        raise PinochleError("Cards are passed after trump is named. Add --trump.")
    return cards


def _check_something_is_left(playouts: Playouts, auction: Auction) -> None:
    if auction.lowest > HIGHEST_BID and not auction.is_over:
        raise PinochleError(f"No bid can go above {HIGHEST_BID:,}. Check --bids for a slip.")
    must_pass = playouts.rules.pass_cards and auction.is_over and auction.bidder == playouts.partner
    if auction.you_passed and not must_pass:
        number = auction.calls.index(Call(YOU, PASS)) + 1
        raise PinochleError(
            f"With seat {auction.dealer} dealing, call {number} of --bids is "
            "your own pass, so you have no more to bid. Calls start at the dealer's left; leave "
            "out --dealer if it is your turn."
        )


def _check_trump(rules: Rules, position: Position) -> None:
    marriages = {card[1] for card in married(Cards.of(position.dealing.hand))}
    if position.received and rules.marriage_to_name_trump and position.trump not in marriages:
        raise PinochleError(
            f"By these rules you need a marriage in {SUIT_NAMES[str(position.trump)]} to have "
            "named them. Check --trump."
        )


def _advice(playouts: Playouts, position: Position, size: int) -> Advice:
    auction = position.auction
    deals, fit = fitting_deals(playouts, position, size)
    prospects = contracts(playouts, position, deals)
    bids, played = prospects.bids, prospects.contracts
    bidding = None if auction.is_over else how_high(playouts, position, prospects)
    bid = bidding.best if bidding else auction.bid if auction.bidder == YOU else None
    rung = bids.index(bid) if bid else 0

    def summed_up(contract: Contract) -> SuitAdvice:
        suit, hands, stands = contract.suit, contract.hands, contract.stands[rung]
        kept = Counter(position.cards) - Counter(contract.discard)
        discard = contract.discard
        if suit and not discard and not auction.you_passed:
            discard = usual_discard(playouts, position, prospects.tables[0], suit)
        counted = stands & (hands.suit >= 0)
        return SuitAdvice(
            trump=suit,
            meld=sum(each.points for each in count_meld(kept.elements(), suit, playouts.rules)),
            final_meld=Sums.of(hands.meld[YOU][counted]).mean() if counted.any() else None,
            trick_points=Sums.of(hands.trick_points[YOU][counted]).mean()
            if counted.any()
            else None,
            margin=Sums.of(contract.margin[rung, stands]).mean(),
            make=dict(zip(bids, contract.chances(), strict=True)),
            discard=tuple(in_order(discard)),
            deals=len(stands),
            fits=contract.fits,
        )

    named = [each for each in played if each.suit]
    best = max(named, key=lambda each: each.worth(rung))
    return Advice(
        rules=playouts.rules,
        position=position,
        trump=str(best.suit),
        bid=bid,
        suits=tuple(map(summed_up, named)),
        after_kitty=next((summed_up(each) for each in played if not each.suit), None),
        bidding=bidding,
        assume=playouts.strategy.name,
        deals=len(deals),
        fit=fit,
        seldom_stand=prospects.seldom,
    )
