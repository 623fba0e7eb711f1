"""Laying melds one at a time, as in the two-handed game.

Each meld needs a card that is not yet face up. A face-up card may serve again only in another
class, except that a royal marriage may go on into a run. The two copies of a card each have their
own history. A second pinochle, laid beside the first, scores what a double is worth beyond it.
"""

from pinochle_sim.cards.cardsets import (
    ACES,
    JACKS,
    KINGS,
    NINES,
    NO_CARDS,
    QUEENS,
    first,
    holds,
)
from pinochle_sim.cards.sets import Cards, Copies, Melds, helper, small
from pinochle_sim.games import counting
from pinochle_sim.games.counting import PAIRS, PINOCHLE_CARDS, in_arounds, married, whole
from pinochle_sim.model.layout import ByPlayer
from pinochle_sim.model.state import Deal, TableRules

NO_MELDS, MARRIAGES = Melds(0), Melds(0xF)  # a side marriage's bit is its suit's
(
    ROYAL_MARRIAGE,
    PINOCHLE,
    JACKS_AROUND,
    QUEENS_AROUND,
    KINGS_AROUND,
    ACES_AROUND,
    RUN,
    DECLINE,
) = (Melds.of([name]) for name in Melds.MEMBERS[4:])
AROUNDS = JACKS_AROUND | QUEENS_AROUND | KINGS_AROUND | ACES_AROUND
ALL_MELDS = ~DECLINE
NO_COPIES = Copies(NO_CARDS, NO_CARDS)


@helper
def _if(melds: Melds, condition: bool) -> Melds:
    return melds if condition else NO_MELDS


@helper
def melds_within(cards: Cards, trump: Cards) -> Melds:
    """The melds whose cards are all among these."""
    return (
        (Melds((married(cards) & ~trump).bits >> 8) & MARRIAGES)
        | _if(ROYAL_MARRIAGE, holds(cards, trump & PAIRS))
        | _if(PINOCHLE, holds(cards, PINOCHLE_CARDS))
        | _if(JACKS_AROUND, holds(cards, JACKS))
        | _if(QUEENS_AROUND, holds(cards, QUEENS))
        | _if(KINGS_AROUND, holds(cards, KINGS))
        | _if(ACES_AROUND, holds(cards, ACES))
        | _if(RUN, holds(cards, trump & ~NINES))
    )


@helper
def _melds_with(trump: Cards) -> Melds:
    """Every meld but a side marriage in trump."""
    return ALL_MELDS & ~(Melds(trump.bits) & MARRIAGES)


@helper
def melds_using(cards: Cards, trump: Cards) -> Melds:
    """The melds that need at least one of these cards."""
    return _melds_with(trump) & ~melds_within(~cards, trump)


@helper
def unmade(laid: Melds, ready: Melds, trump: Cards) -> Melds:
    """The melds that a player has not made yet, or could lay again now."""
    made = laid | _if(ROYAL_MARRIAGE, bool(laid & RUN))
    return (_melds_with(trump) & ~made) | ready


@helper
def cards_of(melds: Melds, trump: Cards) -> Cards:
    """Every card that one of these melds needs."""
    return (
        (Cards((melds & MARRIAGES).bits * 0x111111) & PAIRS)
        | (trump & PAIRS if melds & ROYAL_MARRIAGE else NO_CARDS)
        | (PINOCHLE_CARDS if melds & PINOCHLE else NO_CARDS)
        | (JACKS if melds & JACKS_AROUND else NO_CARDS)
        | (QUEENS if melds & QUEENS_AROUND else NO_CARDS)
        | (KINGS if melds & KINGS_AROUND else NO_CARDS)
        | (ACES if melds & ACES_AROUND else NO_CARDS)
        | (trump & ~NINES if melds & RUN else NO_CARDS)
    )


@helper
def cards_of_those_within(melds: Melds, cards: Cards, trump: Cards) -> Cards:
    """Every card that one of these melds needs, of the melds whose cards are all among these."""
    return (
        (cards_of(melds & (MARRIAGES | ROYAL_MARRIAGE), trump) & married(cards))
        | (cards_of(melds & AROUNDS, trump) & in_arounds(cards))
        | whole(cards, cards_of(melds & PINOCHLE, trump))
        | whole(cards, cards_of(melds & RUN, trump))
    )


@helper
def _worth(points: int, melds: Melds) -> int:
    return small(points * bool(melds))


@helper
def biggest_value(melds: Melds, rules: TableRules) -> int:
    """What the biggest of these melds scores, as a single."""
    value = _worth(rules.marriage[1], melds & MARRIAGES)
    value = max(value, _worth(rules.royal_marriage[1], melds & ROYAL_MARRIAGE))
    value = max(value, _worth(rules.pinochle[1], melds & PINOCHLE))
    value = max(value, _worth(rules.jacks_around[1], melds & JACKS_AROUND))
    value = max(value, _worth(rules.queens_around[1], melds & QUEENS_AROUND))
    value = max(value, _worth(rules.kings_around[1], melds & KINGS_AROUND))
    value = max(value, _worth(rules.aces_around[1], melds & ACES_AROUND))
    return max(value, _worth(rules.run[1], melds & RUN))


@helper
def _renumbered(deal: Deal, copies: Copies) -> Copies:
    """From the order on the table to that in the records of the classes, or back.

    When a card is played its twin becomes the first on the table, but stays the second in the
    records, which spares rewriting them at every play.
    """
    spent = deal.spent[deal.turn]
    firsts = (copies.first & ~spent) | (copies.second & spent)
    return Copies(firsts, (copies.second & ~spent) | (copies.first & spent))


@helper
def _next_pinochle(deal: Deal) -> int:
    laid, face_up = deal.in_class_c[deal.turn], _renumbered(deal, deal.face_up[deal.turn])
    still_down = (laid.first & face_up.first) | (laid.second & face_up.second)
    single, double = deal.rules.pinochle[1], deal.rules.pinochle[2]
    return small(double - single if holds(still_down, PINOCHLE_CARDS) else single)


@helper
def value_of(deal: Deal, melds: Melds) -> int:
    """What the player whose turn it is would score for the biggest of these melds."""
    pinochle = _worth(_next_pinochle(deal), melds & PINOCHLE)
    return max(pinochle, biggest_value(melds & ~PINOCHLE, deal.rules))


@helper
def biggest_of(deal: Deal, melds: Melds) -> Melds:
    """Those of these melds that would score him most."""
    most = value_of(deal, melds)
    others = worth_at_least(most, deal.rules) & ~PINOCHLE
    return melds & (others | _if(PINOCHLE, _next_pinochle(deal) >= most))


@helper
def double_to_play_for(deal: Deal) -> Melds:
    """The pinochle, while a double scores extra and none of its four cards has been played."""
    pays = deal.rules.pinochle[2] > 2 * deal.rules.pinochle[1]
    return _if(PINOCHLE, pays & holds(deal.unplayed.twice, PINOCHLE_CARDS))


@helper
def worth_at_least(points: int, rules: TableRules) -> Melds:
    """The melds that score so much or more."""
    return (
        _if(MARRIAGES, rules.marriage[1] >= points)
        | _if(ROYAL_MARRIAGE, rules.royal_marriage[1] >= points)
        | _if(PINOCHLE, rules.pinochle[1] >= points)
        | _if(JACKS_AROUND, rules.jacks_around[1] >= points)
        | _if(QUEENS_AROUND, rules.queens_around[1] >= points)
        | _if(KINGS_AROUND, rules.kings_around[1] >= points)
        | _if(ACES_AROUND, rules.aces_around[1] >= points)
        | _if(RUN, rules.run[1] >= points)
    )


@helper
def tally_of(meld: Melds) -> int:
    return (
        (counting.ONE_MARRIAGE if meld & MARRIAGES else 0)
        | (counting.ONE_ROYAL_MARRIAGE if meld & ROYAL_MARRIAGE else 0)
        | (counting.ONE_PINOCHLE if meld & PINOCHLE else 0)
        | (counting.ONE_JACKS_AROUND if meld & JACKS_AROUND else 0)
        | (counting.ONE_QUEENS_AROUND if meld & QUEENS_AROUND else 0)
        | (counting.ONE_KINGS_AROUND if meld & KINGS_AROUND else 0)
        | (counting.ONE_ACES_AROUND if meld & ACES_AROUND else 0)
        | (counting.ONE_RUN if meld & RUN else 0)
    )


@helper
def fresh_cards(deal: Deal) -> Cards:
    """The cards of which the player has a copy that is not face up."""
    face_up = deal.face_up[deal.turn]
    return (deal.hand.once & ~face_up.first) | (deal.hand.twice & ~face_up.second)


@helper
def _free_to_serve(deal: Deal, served: Copies) -> Cards:
    held = _renumbered(deal, Copies(deal.hand.once, deal.hand.twice))
    return (held.first & ~served.first) | (held.second & ~served.second)


@helper
def layable_melds(deal: Deal) -> Melds:
    """What the player whose turn it is could lay."""
    seat, trump, fresh = deal.turn, deal.trump, fresh_cards(deal)
    # The fresh cards that are in a complete meld, class by class.
    pairs = fresh & married(_free_to_serve(deal, deal.in_class_a[seat]))
    run = fresh & whole(_free_to_serve(deal, deal.in_run[seat]), trump & ~NINES)
    arounds = fresh & in_arounds(_free_to_serve(deal, deal.in_class_b[seat]))
    pinochle = fresh & whole(_free_to_serve(deal, deal.in_class_c[seat]), PINOCHLE_CARDS)
    side_pairs = (pairs & ~trump).bits
    return (
        (Melds(side_pairs >> 8 | side_pairs >> 12) & MARRIAGES)
        | _if(ROYAL_MARRIAGE, bool(pairs & trump))
        | _if(PINOCHLE, bool(pinochle))
        | _if(JACKS_AROUND, bool(arounds & JACKS))
        | _if(QUEENS_AROUND, bool(arounds & QUEENS))
        | _if(KINGS_AROUND, bool(arounds & KINGS))
        | _if(ACES_AROUND, bool(arounds & ACES))
        | _if(RUN, bool(run))
    )


@helper
def joined(copies: Copies, more: Copies) -> Copies:
    return Copies(copies.first | more.first, copies.second | more.second)


@helper
def _among(copies: Copies, melds: Melds) -> Copies:
    return copies if melds else NO_COPIES


@helper
def turned_up(face_up: Copies, new: Cards) -> Copies:
    """Which copies these cards become when they are laid."""
    return Copies(new & ~face_up.first, new & face_up.first)


@helper
def copies_to_lay(deal: Deal, meld: Melds) -> Copies:
    """Face-up copies serve where they can, the one laid first before the other."""
    seat, cards = deal.turn, cards_of(meld, deal.trump)
    served = joined(
        joined(
            _among(deal.in_class_a[seat], meld & (MARRIAGES | ROYAL_MARRIAGE)),
            _among(deal.in_run[seat], meld & RUN),
        ),
        joined(
            _among(deal.in_class_b[seat], meld & AROUNDS),
            _among(deal.in_class_c[seat], meld & PINOCHLE),
        ),
    )
    face_up, served = deal.face_up[seat], _renumbered(deal, served)
    firsts = cards & face_up.first & ~served.first
    seconds = cards & face_up.second & ~served.second & ~firsts
    new = cards & ~(firsts | seconds) or first(cards & fresh_cards(deal))
    return joined(Copies(firsts & ~new, seconds & ~new), turned_up(face_up, new))


@helper
def lay(deal: Deal, meld: Melds) -> None:
    seat, copies = deal.turn, copies_to_lay(deal, meld)
    _add(deal.face_up, seat, copies)
    copies = _renumbered(deal, copies)
    _add(deal.in_class_a, seat, _among(copies, meld & (MARRIAGES | ROYAL_MARRIAGE | RUN)))
    _add(deal.in_run, seat, _among(copies, meld & RUN))
    _add(deal.in_class_b, seat, _among(copies, meld & AROUNDS))
    _add(deal.in_class_c, seat, _among(copies, meld & PINOCHLE))


@helper
def _add(by_player: ByPlayer[Copies], seat: int, copies: Copies) -> None:
    by_player[0] = joined(by_player[0], copies if seat == 0 else NO_COPIES)
    by_player[1] = joined(by_player[1], NO_COPIES if seat == 0 else copies)


@helper
def pick_up(deal: Deal, seat: int, card: Cards) -> None:
    """Of two copies the face-up one is played, the one laid first; the other takes its place."""
    face_up = deal.face_up[seat]
    firsts = (face_up.first & ~card) | (face_up.second & card)
    deal.face_up[seat] = Copies(firsts, face_up.second & ~card)
    deal.spent[seat] |= card
