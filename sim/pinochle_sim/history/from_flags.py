"""The history that the flags of `advise` write down. You are seat 0."""

from dataclasses import replace

from pinochle_sim.engine.dealing import Dealing, TypedCards
from pinochle_sim.history.checking import auction_of, check, dealer_for, numbered
from pinochle_sim.history.draft import Draft, Given, refuse_any
from pinochle_sim.history.history import PARTNER, YOU, Call, Event, Held, History
from pinochle_sim.inputs.calls import PASS, TypedCalls, parse_calls
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.numbers import Count
from pinochle_sim.inputs.scores import TypedScore, parse_hands_left, parse_score
from pinochle_sim.rules.hands import parse_cards
from pinochle_sim.rules.house import HIGHEST_BID, Rules

MOST_CALLS = 100  # each is made on every deal that is tried
OPPONENT = 1


def read_flags(
    rules: Rules,
    dealing: Dealing,
    *,
    bids: TypedCalls = None,
    trump: str | None = None,
    buried: TypedCards | None = None,
    received: TypedCards | None = None,
    score: TypedScore = None,
    hands_left: Count | None = None,
) -> History:
    """What you have seen, if it leaves you something to decide.

    `dealing` has your hand, and any dealer and kitty or upcard. Until cards are `received`, `trump`
    is only a suit to consider, and is no part of the history.
    """
    with naming("--bids"):
        calls = parse_calls(bids, rules.seats, rules.one_bid_each)
    with naming("--score"):
        totals = parse_score(score, rules)
    if hands_left is not None and not totals:
        raise PinochleError("--hands-left needs the game's score too. Add --score.")
    draft = Draft(
        rules,
        dealing.dealer or 0,
        hands=Given([dealing.hand, *[None] * (rules.seats - 1)], "The hand"),
        totals=totals,
        hands_left=parse_hands_left(hands_left, rules) if totals else 0,
        calls=numbered(calls, "--bids"),
        buried=_cards("--buried", buried, rules),
        passed=[
            Given((PARTNER, cards.value), cards.name)
            for cards in filter(None, [_cards("--received", received, rules)])
        ],
    )
    if rules.has_auction:
        return _with_an_auction(draft, dealing, trump)
    return _at_the_first_lead(draft, dealing, trump)


def _cards(flag: str, typed: TypedCards | None, rules: Rules) -> Given[Held] | None:
    with naming(flag):
        return None if typed is None else Given(parse_cards(typed, rules), flag)


def _at_the_first_lead(draft: Draft, dealing: Dealing, trump: str | None) -> History:
    if draft.calls:
        raise PinochleError("two-handed has no auction. Leave out --bids, or check --game.")
    if not dealing.bottom:
        raise PinochleError(
            "Advice in two-handed needs the upcard, as in --upcard 9H. "
            "For advice on a bid, name the game, as in --game partnership."
        )
    if trump not in (None, dealing.bottom[0][1]):
        raise PinochleError("In two-handed the upcard names trump. Leave out --trump.")
    if dealing.dealer == YOU:
        raise PinochleError("The dealer does not lead first. If you are on lead, use --dealer 1.")
    return check(replace(draft, dealer=OPPONENT, upcard=Given(dealing.bottom, "--upcard"))).history


def _with_an_auction(draft: Draft, dealing: Dealing, trump: str | None) -> History:
    rules, calls, kitty = draft.rules, draft.calls, dealing.bottom
    if 0 < rules.misdeal_nines <= (nines := sum(card[0] == "9" for card in dealing.hand)):
        raise PinochleError(f"By these rules a hand with {nines} nines is a misdeal. Deal again.")
    if len(calls) > MOST_CALLS:
        raise PinochleError(
            f"--bids has {len(calls):,} calls, and advice takes at most {MOST_CALLS}. Leave out "
            "some rounds in which no one passed."
        )
    _check_the_pass(draft, bool(kitty), trump)
    won_by = "--received" if draft.passed else "--kitty" if kitty else None
    if won_by and not calls:
        raise PinochleError(f"{won_by} needs the auction too. Add --bids, or just your last bid.")
    dealer = dealer_for(rules, calls, YOU, bool(won_by)) if dealing.dealer is None else draft.dealer
    auction = auction_of(rules, dealer, calls)
    while won_by and auction.bidder == YOU and auction.to_call is not None:
        auction = auction_of(rules, dealer, calls := [*calls, Given(PASS, "--bids")])
    _check_something_is_left(auction, won_by)
    draft = replace(
        draft,
        dealer=dealer,
        calls=calls,
        kitty=Given(kitty, "--kitty") if kitty else None,
        trump=Given(trump, "--trump") if trump and draft.passed else None,
    )
    history = check(draft).history
    if history.waiting:
        return history
    # You have no marriage to name. Advice on each suit says so.
    events = tuple(each for each in history.events if each.kind != "show")
    return replace(history, events=events, waiting=Event("trump", YOU))


def _check_the_pass(draft: Draft, has_kitty: bool, trump: str | None) -> None:
    """`--received` needs all that came before it, and `--buried` serves only for that."""
    if not draft.rules.pass_cards:
        refuse_any(draft.passed, f"no cards are passed in {draft.rules.title}. Leave it out.")
    if draft.passed and trump is None:
        raise PinochleError("Cards are passed after trump is named. Add --trump.")
    if draft.passed and draft.rules.kitty_size:
        if not (has_kitty and draft.buried):
            raise PinochleError("The kitty comes before the pass. Add --kitty and --buried.")
    elif draft.buried:
        raise PinochleError("--buried goes with --kitty and --received. Leave it out.")


def _check_something_is_left(auction: History, won_by: str | None) -> None:
    rules, is_over = auction.rules, auction.to_call is None
    must_pass = rules.pass_cards and is_over and auction.bidder == PARTNER
    if won_by and not (is_over and (auction.bidder == YOU or (must_pass and won_by == "--kitty"))):
        raise PinochleError(
            f"{won_by} is for the bidder, but these calls do not leave the bid with you (seat 0). "
            "Check --bids and --dealer."
        )
    if not is_over and rules.lowest_bid_after(auction.bid) > HIGHEST_BID:
        raise PinochleError(f"No bid can go above {HIGHEST_BID:,}. Check --bids for a slip.")
    has_bid = any(call.seat == YOU and call.bid for call in auction.calls)
    if rules.one_bid_each and has_bid and auction.bidder != YOU and not must_pass:
        raise PinochleError(
            f"With seat {auction.dealer} dealing and one bid each, you have had yours, and it has "
            "been topped. Calls start at the dealer's left; leave out --dealer if it is your turn."
        )
    if auction.has_passed(YOU) and not must_pass:
        number = auction.calls.index(Call(YOU, PASS)) + 1
        raise PinochleError(
            f"With seat {auction.dealer} dealing, call {number} of --bids is "
            "your own pass, so you have no more to bid. Calls start at the dealer's left; leave "
            "out --dealer if it is your turn."
        )
