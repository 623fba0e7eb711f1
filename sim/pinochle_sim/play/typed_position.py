"""A position typed as text, read and checked. The player to act is always seat 0."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pinochle_sim.cards.names import SUIT_NAMES, show_card
from pinochle_sim.cards.notation import Typed, parse_suit
from pinochle_sim.games.two_handed import STOCK_TRICKS
from pinochle_sim.inputs.errors import PinochleError, naming
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.model.script import Stage
from pinochle_sim.rules.hands import parse_card, parse_cards, parse_hand
from pinochle_sim.rules.house import AUCTION_GAMES, HIGHEST_BID, Rules

Held = tuple[str, ...]
IN_TRICKS = (Stage.KEEP, Stage.TAKE, Stage.PLAY, Stage.MELD)
_AFTER_TRUMP = (Stage.BURY, Stage.PASS, *IN_TRICKS)
_AFTER_AUCTION = (Stage.TRUMP, *_AFTER_TRUMP)
# The games and the stages in which each fact can be known.
_KNOWN = {
    "trump": (None, _AFTER_TRUMP),
    "upcard": (("two-handed",), IN_TRICKS),
    "trick": (None, (Stage.KEEP, Stage.TAKE, Stage.PLAY)),
    "played": (None, IN_TRICKS),
    "trick_number": (None, IN_TRICKS),
    "melds": (None, IN_TRICKS),
    "just_melded": (("two-handed",), (Stage.KEEP, Stage.TAKE, Stage.PLAY)),
    "bids": (AUCTION_GAMES, tuple(Stage)),
    "bidder": (AUCTION_GAMES, _AFTER_AUCTION),
    "kitty": (("three-handed",), _AFTER_AUCTION),
    "buried": (("three-handed",), _AFTER_TRUMP),
    "passed": (("partnership",), _AFTER_TRUMP),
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
    put_aside: Held  # buried or passed
    totals: tuple[int, ...]
    luck: int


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
    bids: str | Iterable[Count | None] | None,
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
    for fact, (games, stages) in _KNOWN.items():
        if typed[fact] is None or typed[fact] is False:
            continue
        if games and rules.game not in games:
            raise PinochleError(f'{fact} does not apply to {rules.game}. Try game="{games[0]}".')
        if stage not in stages:
            raise PinochleError(f"{fact} has no place at the {stage.value} stage. Leave it out.")

    def seat(name: str, number: Count | None) -> int | None:
        return None if number is None else whole_number(name, number, 0, rules.seats - 1)

    def cards(name: str, text: Typed | None) -> Held:
        with naming(name):
            return parse_cards(text, rules) if text else ()

    with naming("hand"):
        held = parse_hand(hand, rules)
    turned = None if upcard is None else parse_card(upcard, rules)
    so_far, earlier = _in_order("trick", trick, rules), _tricks(played, rules)
    if len(so_far) >= rules.seats:
        raise PinochleError(f"trick has {len(so_far)} cards, so it is over. Move them to played.")
    by_seat = melds if isinstance(melds, Mapping) else {0: melds} if melds else {}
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
                cards("melds", each) for each in ([laid] if isinstance(laid, str) else laid)
            )
            for key, laid in by_seat.items()
        },
        just_melded=just_melded,
        bids=None if bids is None else _calls(bids),
        dealer=seat("dealer", dealer),
        bidder=seat("bidder", bidder),
        kitty=cards("kitty", kitty),
        put_aside=cards("buried", buried) + cards("passed", passed),
        totals=tuple(whole_number("A total", each, -(10**9), 10**9) for each in totals or ()),
        luck=whole_number("seed", seed, 0, 2**31 - 1),
    )
    _check_counts(position)
    return position


def _in_order(name: str, typed: Typed | None, rules: Rules) -> Held:
    text = typed if isinstance(typed, str) else " ".join(typed or ())
    with naming(f'{name} (cards in the order played, as in "KS 10S")'):
        return tuple(parse_card(word, rules) for word in re.findall(r"[^\s,;/|]+", text))


def _tricks(played: Typed | None, rules: Rules) -> tuple[Held, ...]:
    cards = _in_order("played", played, rules)
    if len(cards) % rules.seats:
        raise PinochleError(f"played must be whole tricks, of {rules.seats} cards each.")
    return tuple(cards[start:][: rules.seats] for start in range(0, len(cards), rules.seats))


def _calls(bids: str | Iterable[Count | None]) -> tuple[int, ...]:
    calls = re.findall(r"[^\s,;]+", bids) if isinstance(bids, str) else bids
    return tuple(
        0
        if call is None or str(call).lower() in ("pass", "p")
        else whole_number("A call other than pass", call, 1, HIGHEST_BID)
        for call in calls
    )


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
    out = played + Counter(position.put_aside) if rules.kitty_size else played
    out |= shown | Counter(position.put_aside)
    upcard = [position.upcard] if position.upcard and position.trick_number <= STOCK_TRICKS else []
    for card in Counter([*position.hand, *upcard]) + out - Counter(rules.pack):
        raise PinochleError(
            f"The position has more copies of {show_card(card)} than the pack's {rules.copies}."
        )
    if len(position.totals) not in (0, rules.sides):
        raise PinochleError(f"totals needs a score for each of the {rules.sides} sides.")
    if len(position.kitty) not in (0, rules.kitty_size):
        raise PinochleError(f"The kitty has {rules.kitty_size} cards, not {len(position.kitty)}.")
