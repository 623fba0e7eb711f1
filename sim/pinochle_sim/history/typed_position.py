"""A position typed as text, read and checked. The player to act is always seat 0."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pinochle_sim.cards.names import SUIT_NAMES, show_card
from pinochle_sim.cards.notation import Typed, parse_suit
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.inputs.arguments import several, yes_or_no
from pinochle_sim.inputs.calls import TypedCalls, parse_calls
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.script import Stage, stages_of
from pinochle_sim.rules.hands import parse_card, parse_cards, parse_hand, parse_sequence
from pinochle_sim.rules.house import STANDARD, Rules

Held = tuple[str, ...]
IN_TRICKS = (Stage.KEEP, Stage.TAKE, Stage.PLAY, Stage.MELD)
_AFTER_MELD = (Stage.THROW_IN, *IN_TRICKS)
_AFTER_TRUMP = (Stage.BURY, Stage.PASS, *_AFTER_MELD)
_AFTER_AUCTION = (Stage.TRUMP, *_AFTER_TRUMP)
# For each fact, a stage that the game must have, and the stages at which it can be known.
_KNOWN = {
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


@dataclass(frozen=True)
class Position:
    """What seat 0 knows. A card that is not named is taken to be still out."""

    rules: Rules
    stage: Stage
    hand: Held
    trump: str | None
    upcard: str | None
    trick: Held  # in the order played
    played: tuple[Held, ...]  # the tricks just before this one
    trick_number: int  # from 1; at the meld stage, the trick just won
    melds: Mapping[int, tuple[Held, ...]]
    just_melded: bool
    bids: tuple[int, ...] | None  # 0 is a pass
    dealer: int | None
    bidder: int | None
    kitty: Held
    buried: Held
    passed: Held
    totals: tuple[int, ...]
    luck: int

    @property
    def put_aside(self) -> Held:
        return self.buried + self.passed

    @property
    def tricks_unnamed(self) -> int:
        """How many of the finished tricks were not typed."""
        finished = self.trick_number - (self.stage is not Stage.MELD)
        return max(finished - len(self.played), 0)


def read_position(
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
    totals: Iterable[Count] | None,
    seed: Count,
) -> Position:
    """Read the facts of a position. None is ignored: one that cannot be known yet is refused."""
    typed = dict(locals())
    for fact, (needed, stages) in _KNOWN.items():
        if typed[fact] is None or typed[fact] is False:
            continue
        if needed not in stages_of(rules):
            game = next(game for game, each in STANDARD.items() if needed in stages_of(each))
            raise PinochleError(f'{fact} does not apply to {rules.game}. Try game="{game}".')
        if stage not in stages:
            raise PinochleError(f"{fact} has no place at the {stage.value} stage. Leave it out.")

    def seat(name: str, number: Count | None) -> int | None:
        return None if number is None else whole_number(name, number, 0, rules.seats - 1)

    def cards(name: str, text: Typed | None) -> Held:
        with naming(name):
            return parse_cards(parts, rules) if any(parts := several(name, text)) else ()

    with naming("hand"):
        held = parse_hand(hand, rules)
    turned = None if upcard is None else parse_card(upcard, rules)
    so_far, earlier = _in_order("trick", trick, rules), _tricks(played, rules)
    if len(so_far) >= rules.seats:
        raise PinochleError(f"trick has {len(so_far)} cards, so it is over. Move them to played.")
    by_seat = melds if isinstance(melds, Mapping) else {} if melds is None else {0: melds}
    position = Position(
        rules,
        stage,
        hand=held,
        trump=_trump(stage, trump, turned),
        upcard=turned,
        trick=so_far,
        played=earlier,
        trick_number=_trick_number(rules, stage, trick_number, len(held), len(earlier)),
        melds={
            whole_number("A seat in melds", key, 0, rules.seats - 1): tuple(
                cards("melds", each) for each in several("melds", laid)
            )
            for key, laid in by_seat.items()
            if any(several("melds", laid))
        },
        just_melded=yes_or_no("just_melded", just_melded),
        bids=None if bids is None else tuple(parse_calls(bids, rules.seats)),
        dealer=seat("dealer", dealer),
        bidder=seat("bidder", bidder),
        kitty=cards("kitty", kitty),
        buried=cards("buried", buried),
        passed=cards("passed", passed),
        totals=read_totals(totals, rules),
        luck=whole_number("seed", seed, 0, 2**31 - 1),
    )
    _check_counts(position)
    return position


def _in_order(name: str, typed: Typed | None, rules: Rules) -> Held:
    with naming(f'{name} (cards in the order played, as in "KS 10S")'):
        return () if typed is None else parse_sequence(typed, rules)


def _tricks(played: Typed | None, rules: Rules) -> tuple[Held, ...]:
    cards = _in_order("played", played, rules)
    if len(cards) % rules.seats:
        raise PinochleError(f"played must be whole tricks, of {rules.seats} cards each.")
    return tuple(cards[start:][: rules.seats] for start in range(0, len(cards), rules.seats))


def read_totals(typed: Iterable[Count] | None, rules: Rules) -> tuple[int, ...]:
    """A whole game's score by side, or nothing."""
    totals = several("totals", typed)
    if len(totals) not in (0, rules.sides):
        raise PinochleError(
            f"totals needs a list with a score for each of the {rules.sides} sides."
        )
    return tuple(whole_number("A total", each, -(10**9), 10**9) for each in totals)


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


def _check_counts(position: Position) -> None:
    rules, gone = position.rules, [card for trick in position.played for card in trick]
    shown = Counter[str]()
    for seat, melds in position.melds.items():
        laid = Counter[str]()
        for meld in melds:
            laid |= Counter(meld)
        if seat:
            shown += laid
        elif rules.has_auction:
            raise PinochleError("Your own meld is counted from your hand. Give other seats' only.")
        elif missing := laid - Counter(position.hand):
            card = show_card(next(iter(missing)))
            raise PinochleError(f"Your melds have {card}. Face-up cards belong in your hand too.")
    # A card that was shown or passed may be the very one that was played.
    played = Counter([*gone, *position.trick])
    out = played + Counter(position.buried) | shown | Counter(position.passed)
    upcard = [position.upcard] if position.upcard and position.trick_number <= STOCK_TRICKS else []
    for card in Counter([*position.hand, *upcard]) + out - Counter(rules.pack):
        raise PinochleError(
            f"The position has more copies of {show_card(card)} than the pack's {rules.copies}."
        )
    if len(position.kitty) not in (0, rules.kitty_size):
        raise PinochleError(f"The kitty has {rules.kitty_size} cards, not {len(position.kitty)}.")
