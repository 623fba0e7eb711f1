"""The draft that the keywords of `try_tip` write down: a moment at which seat 0 is to act."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pinochle_sim.cards.cardsets import suits
from pinochle_sim.cards.names import SUIT_NAMES, show_card
from pinochle_sim.cards.notation import Typed, parse_suit
from pinochle_sim.cards.sets import Cards
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.scripts import script_of
from pinochle_sim.games.tricks import play_card
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.history.checking import auction_of, dealer_for, numbered
from pinochle_sim.history.draft import Draft, Given, Moment, refuse_any
from pinochle_sim.history.history import PARTNER, YOU, Held
from pinochle_sim.history.tricks import Cell, Trick
from pinochle_sim.history.walk import in_melds
from pinochle_sim.inputs.arguments import several, yes_or_no
from pinochle_sim.inputs.calls import PASS, TypedCalls, parse_calls
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.inputs.scores import TypedScore, parse_score
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.rules.hands import parse_card, parse_cards, parse_hand, parse_sequence
from pinochle_sim.rules.house import STANDARD, Rules

IN_TRICKS = (Stage.KEEP, Stage.TAKE, Stage.PLAY, Stage.MELD)
_AFTER_MELD = (Stage.THROW_IN, *IN_TRICKS)
_AFTER_TRUMP = (Stage.BURY, Stage.PASS, *_AFTER_MELD)
_AFTER_AUCTION = (Stage.TRUMP, *_AFTER_TRUMP)
# For each fact, a stage that the game must have, and the stages at which it can be known.
_WHEN_KNOWN = {
    "trump": (Stage.PLAY, _AFTER_TRUMP),
    "upcard": (Stage.MELD, IN_TRICKS),
    "trick": (Stage.PLAY, (Stage.KEEP, Stage.TAKE, Stage.PLAY)),
    "played": (Stage.PLAY, IN_TRICKS),
    "trick_number": (Stage.PLAY, IN_TRICKS),
    "melds": (Stage.PLAY, _AFTER_MELD),
    "just_melded": (Stage.MELD, (Stage.KEEP, Stage.TAKE, Stage.PLAY)),
    "bids": (Stage.BID, tuple(Stage)),
    "bidder": (Stage.BID, _AFTER_AUCTION),
    "kitty": (Stage.BURY, _AFTER_AUCTION),
    "buried": (Stage.BURY, _AFTER_TRUMP),
    "passed": (Stage.PASS, _AFTER_TRUMP),
}


def read_keywords(
    rules: Rules,
    stage: Stage,
    *,
    hand: Typed,
    trump: str | None,
    upcard: str | None,
    trick: Typed | None,
    played: Typed | None,
    trick_number: Count | None,
    melds: Typed | Mapping[int, Typed] | None,
    just_melded: bool,
    bids: TypedCalls,
    dealer: Count | None,
    bidder: Count | None,
    kitty: Typed | None,
    buried: Typed | None,
    passed: Typed | None,
    totals: TypedScore,
) -> Draft:
    """Read the facts of a position. None is ignored: one that cannot be known yet is refused."""
    _check_when_known(rules, stage, dict(locals()))

    def seat(name: str, number: Count | None) -> int | None:
        return None if number is None else whole_number(name, number, 0, rules.seats - 1)

    def given(name: str, typed: Typed | None) -> Given[Held] | None:
        return Given(cards, name) if (cards := _cards(name, typed, rules)) else None

    with naming("hand"):
        held = parse_hand(hand, rules)
    with naming("totals"):
        score = parse_score(totals, rules)
    turned = None if upcard is None else parse_card(upcard, rules)
    suit, (*earlier, so_far) = _trump(stage, trump, turned), _tricks(played, trick, rules)
    number = _trick_number(rules, stage, trick_number, len(held), len(earlier))
    leaders = _leaders(rules, suit, earlier, len(so_far))
    yours = (
        cards[(YOU - leader) % rules.seats] for leader, cards in zip(leaders, earlier, strict=False)
    )
    steps = (step for step in script_of(rules) if stage in step.stages)
    decision = next(steps).decision or "bid"
    face_up, is_fresh = _face_up(melds, held, rules), yes_or_no("just_melded", just_melded)
    gone = _cards("passed", passed, rules)
    draft = Draft(
        rules,
        rules.seats - 1 if (named := seat("dealer", dealer)) is None else named,
        totals=score,
        kitty=given("kitty", kitty),
        trump=Given(suit, "trump") if suit else None,
        buried=given("buried", buried),
        passed=[Given((YOU, gone), "passed")] if gone else [],
        play=Given(leaders[0], "trick") if number else None,
        tricks=[Trick([Cell(c, 0) for c in cards]) for cards in (*earlier, so_far) if cards],
        first_trick=max(number + (stage is Stage.MELD) - len(earlier), 1),
        now=Moment(decision, number, held, face_up, is_fresh, turned, tuple(yours)),
    )
    if not rules.has_auction:
        return draft
    # Unless told, you are the bidder; but with no extra cards you pass to him.
    usual = PARTNER if stage is Stage.PASS and len(held + gone) <= rules.hand_size else YOU
    return _with_calls(draft, bids, named is not None, seat("bidder", bidder), usual)


def _check_when_known(rules: Rules, stage: Stage, typed: Mapping[str, object]) -> None:
    for fact, (needed, stages) in _WHEN_KNOWN.items():
        if typed[fact] is None or typed[fact] is False:
            continue
        if needed not in stages_of(rules):
            game = next(game for game, each in STANDARD.items() if needed in stages_of(each))
            raise PinochleError(f'{fact} does not apply to {rules.game}. Try game="{game}".')
        if stage not in stages:
            raise PinochleError(f"{fact} has no place at the {stage.value} stage. Leave it out.")


def _with_calls(
    draft: Draft, bids: TypedCalls, has_dealer: bool, named: int | None, usual: int
) -> Draft:
    """The draft with its auction. If none is typed, the bidder took it at the lowest bid."""
    assert draft.now
    rules, dealer, bidder = draft.rules, draft.dealer, usual if named is None else named
    calls = numbered(parse_calls(bids, rules.seats, rules.one_bid_each), "bids")
    if calls and not has_dealer:
        dealer = dealer_for(rules, calls, bidder, has_won=False)
    if draft.now.decision == "bid":
        return replace(draft, dealer=dealer, calls=calls)
    while (auction := auction_of(rules, dealer, calls)).to_call is not None:
        if bids is not None:
            raise PinochleError("These bids leave the auction open. Add the passes.")
        calls.append(Given(rules.lowest_bid_after(0) if auction.to_call == bidder else PASS, ""))
    if named not in (None, auction.bidder):
        raise PinochleError(f"By these bids seat {auction.bidder} is the bidder.")
    if auction.bidder != YOU:
        refuse_any([draft.buried], f"seat {auction.bidder} is the bidder, who alone buries.")
    return replace(draft, dealer=dealer, calls=calls)


def _cards(name: str, typed: Typed | None, rules: Rules) -> Held:
    with naming(name):
        return parse_cards(parts, rules) if any(parts := several(name, typed)) else ()


def _face_up(
    melds: Typed | Mapping[int, Typed] | None, held: Held, rules: Rules
) -> dict[int, tuple[Held, ...]]:
    by_seat = melds if isinstance(melds, Mapping) else {} if melds is None else {YOU: melds}
    face_up = {
        whole_number("A seat in melds", seat, 0, rules.seats - 1): tuple(
            _cards("melds", each, rules) for each in several("melds", laid)
        )
        for seat, laid in by_seat.items()
        if any(several("melds", laid))
    }
    if YOU in face_up and rules.has_auction:
        raise PinochleError("Your own meld is counted from your hand. Give other seats' only.")
    for card in Counter(in_melds(*face_up.get(YOU, ()))) - Counter(held):
        raise PinochleError(
            f"Your melds have {show_card(card)}. Face-up cards belong in your hand too."
        )
    return face_up


def _tricks(played: Typed | None, trick: Typed | None, rules: Rules) -> list[Held]:
    """The finished tricks, and then the cards already in this one."""

    def in_order(name: str, typed: Typed | None) -> Held:
        with naming(f'{name} (cards in the order played, as in "KS 10S")'):
            return () if typed is None else parse_sequence(typed, rules)

    so_far, cards, seats = in_order("trick", trick), in_order("played", played), rules.seats
    if len(cards) % seats:
        raise PinochleError(f"played must be whole tricks, of {seats} cards each.")
    if len(so_far) >= seats:
        raise PinochleError(f"trick has {len(so_far)} cards, so it is over. Move them to played.")
    return [*(cards[start:][:seats] for start in range(0, len(cards), seats)), so_far]


def _leaders(rules: Rules, trump: str | None, earlier: Sequence[Held], so_far: int) -> list[int]:
    """Who led each trick, and this one. Whoever led a trick won the one before."""
    leaders = [(YOU - so_far) % rules.seats]
    for trick in reversed(earlier):
        deal = Stack.blank(rules).deal(0)
        deal.trump = suits(Cards.of([f"A{trump}"]))
        for place, card in enumerate(trick):
            deal.now.position = deal.turn = place
            play_card(deal, Cards.of([card]))
        leaders.insert(0, (leaders[0] - deal.winner) % rules.seats)
    return leaders


def _trump(stage: Stage, trump: str | None, upcard: str | None) -> str | None:
    suit = upcard and upcard[1] if trump is None else parse_suit(trump)
    if not suit and stage in _AFTER_TRUMP:
        raise PinochleError(f'Trump is known at the {stage.value} stage. Give it: trump="hearts".')
    if upcard and suit != upcard[1]:
        raise PinochleError(f"The upcard makes {SUIT_NAMES[upcard[1]]} trump. Leave trump out.")
    return suit


def _trick_number(rules: Rules, stage: Stage, typed: Count | None, held: int, played: int) -> int:
    """Unless told, the size of the hand says how far play has gone."""
    if stage is Stage.MELD:
        least = max(played, 1)
        return whole_number("trick_number", least if typed is None else typed, least, STOCK_TRICKS)
    if stage not in IN_TRICKS:
        return 0
    if held > rules.hand_size:
        raise PinochleError(f"In play a {rules.game} hand has at most {rules.hand_size} cards.")
    latest = rules.tricks + 1 - held
    if played >= latest:
        raise PinochleError(f"With {held} cards in hand, only {latest - 1} tricks have gone.")
    usual = played + 1 if held == rules.hand_size else latest
    return whole_number("trick_number", usual if typed is None else typed, played + 1, latest)
