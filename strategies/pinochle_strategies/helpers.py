"""What a player works out from the view. Built-in tips and users' tips share these."""

from pinochle_sim.cards.cardsets import (
    ACES,
    ALL_CARDS,
    NINES,
    NO_CARDS,
    TENS,
    below,
    count,
    length,
    suits,
)
from pinochle_sim.cards.sets import Cards, Hand, Melds, helper, small
from pinochle_sim.games import counting, laying, scoring
from pinochle_sim.games.tricks import card_points
from pinochle_sim.model.seating import seat_after, side_of
from pinochle_sim.model.view import View


@helper
def points_of(view: View, card: Cards) -> int:
    """What one card counts in a trick."""
    return card_points(card, view.rules)


@helper
def winners(view: View, cards: Cards) -> Cards:
    """The cards that would beat the one now winning; none when leading."""
    return cards & view.beaters


@helper
def bosses(view: View, cards: Cards | Hand) -> Cards:
    """The cards that no outstanding card of their own suit can beat."""
    return cards.once & ~below(view.outstanding)


@helper
def is_ally(view: View, seat: int) -> bool:
    """Whether a seat is you or your partner, or your fellow defender among three."""
    both_defend = view.rules.sides == 3 and seat != view.bidder and not view.is_bidder
    return both_defend or side_of(seat, view.rules) == view.side


@helper
def ally_is_winning(view: View) -> bool:
    """Whether the card now winning the trick is an ally's."""
    return not view.leading and is_ally(view, view.winner)


@helper
def could_hold(view: View, seat: int) -> Cards:
    """The cards that another seat may still hold, for all that its play has shown."""
    return ~view.lacks[seat] & view.outstanding


@helper
def _if_opponent(view: View, seat: int) -> Cards:
    held = could_hold(view, seat)
    return NO_CARDS if seat >= view.rules.seats or is_ally(view, seat) else held


@helper
def opponents_could_hold(view: View) -> Cards:
    """The cards that some opponent may still hold."""
    cards = _if_opponent(view, 0) | _if_opponent(view, 1)
    return cards | _if_opponent(view, 2) | _if_opponent(view, 3)


@helper
def trumped_by(view: View, held: Cards) -> Cards:
    """The side suits that a player with these cards must trump."""
    return ~suits(held) & (~view.trump if held & view.trump else NO_CARDS)


@helper
def _held_behind(view: View, places: int) -> Cards:
    """What the seat so many places on may hold, if it is an opponent's and still to play.

    Most of that follows from the shape of the table, so it is settled while compiling.
    """
    seats, seat = view.rules.seats, seat_after(view.seat, places, view.rules)
    is_to_play = view.position < seats - places if places < seats - 1 else view.leading
    is_friend = is_ally(view, seat) if seats == 3 else places == 2
    counts = (places < seats) & is_to_play & (not is_friend)
    return could_hold(view, seat) & (ALL_CARDS if counts else NO_CARDS)


@helper
def will_hold(view: View) -> Cards:
    """The cards that no opponent still to play could top in suit, or is known to trump."""
    one, two, three = _held_behind(view, 1), _held_behind(view, 2), _held_behind(view, 3)
    good = ~below(one | two | three)
    ruffed = trumped_by(view, one) | trumped_by(view, two) | trumped_by(view, three)
    if view.leading:
        return good & ~ruffed
    if view.led & ruffed:
        return good & view.trump
    return good | (NO_CARDS if view.led & view.trump else view.trump)


@helper
def is_within_reason(view: View) -> bool:
    """Whether the lowest bid is one that you might conceivably make. An auction must end."""
    return view.lowest_bid <= view.rules.first_bid + view.best_meld + 2 * view.rules.trick_points


@helper
def nameable_suits(view: View) -> Cards:
    """The suits that your hand as it stands would let you name as trump."""
    return counting.nameable(view.hand.once, view.rules)


@helper
def meld_with(view: View, suit: Cards) -> int:
    """What your hand melds, counted all at once, with this suit as trump."""
    return counting.meld_points(view.hand, suit, view.rules)


@helper
def melded_cards(view: View) -> Hand:
    """The cards that your hand would show for its meld, counted all at once."""
    return counting.melded(view.hand, view.trump, view.rules)


@helper
def spare_cards(view: View) -> Cards:
    """The cards that you could give up without losing any of that meld."""
    return not_needed_for(view.hand, melded_cards(view))


@helper
def not_needed_for(hand: Hand, melded: Hand) -> Cards:
    """The cards of which a hand has more copies than it melds."""
    spare = (hand.once & ~melded.once) | (hand.twice & ~melded.twice)
    return spare | (hand.thrice & ~melded.thrice) | (hand.fourfold & ~melded.fourfold)


@helper
def likely_tricks(view: View, suit: Cards) -> int:
    """The tricks that you can expect with this suit as trump.

    They are the aces, the tens behind all their aces, and the trumps beyond a fair share.
    """
    hand, rules = view.hand, view.rules
    all_aces = (hand.fourfold if rules.copies == 4 else hand.twice) & ACES
    sure = count(hand & (ACES | (TENS & below(all_aces))))
    fair_share = (rules.hand_size + 1) // 4  # never fewer than its aces, so none counts twice
    return small(sure + max(small(length(hand, suit) - fair_share), small(0)))


@helper
def scaled(view: View, points: float) -> float:
    """Points of the standard game in this table's scoring, which may count by tens."""
    return points * (view.rules.trick_points / max(view.rules.usual_trick_points, 1))


@helper
def extra_allowance(view: View) -> float:
    """What the bidder gains by a kitty or a pass that the standard game lacks, in its points.

    The figures are those at which bidding a little more or less than `book` gained it nothing.
    """
    rules = view.rules
    if rules.copies == 4:
        return 5.0 * rules.pass_cards
    if rules.seats == 3:
        return 3.0 * (rules.kitty_size - 3)
    return rules.kitty_size * (1.5 + 0.25 * rules.pass_cards)


@helper
def points_needed(view: View) -> int:
    """The trick points that the bidder's side needs, once the meld is shown."""
    return scoring.points_needed(view._deal)


@helper
def bid_limit(view: View) -> int:
    """When a jump is asked for: the limit that your tips have just set."""
    return view._deal.limit


@helper
def buried_points(view: View) -> int:
    """What the cards that you buried count. Only the bidder knows, so it is 0 for the others."""
    return small(view._deal.buried_points * view.is_bidder)


@helper
def meld_cards(view: View, melds: Melds) -> Cards:
    """Every card that one of these melds needs."""
    return laying.cards_of(melds, view.trump)


@helper
def melds_in(view: View, cards: Cards) -> Melds:
    """The melds whose cards are all among these."""
    return laying.melds_within(cards, view.trump)


@helper
def unmade_melds(view: View) -> Melds:
    """Two-handed: the melds that you have not made yet, or could lay again now."""
    unmade = laying.unmade(view.laid[view.seat], view.ready_melds, view.trump)
    return unmade | laying.double_to_play_for(view._deal)


@helper
def within_reach(view: View) -> Cards:
    """Two-handed: the cards that you hold, or may yet draw or get for a dix."""
    cards = view.hand.once | view.unseen.once
    return cards | (view.upcard if cards & view.trump & NINES else NO_CARDS)


@helper
def live_melds(view: View) -> Melds:
    """Two-handed: the unmade melds whose cards are all still within your reach."""
    return unmade_melds(view) & melds_in(view, within_reach(view))


@helper
def live_meld_cards(view: View, gone: Cards) -> Cards:
    """Two-handed: the cards that the live melds need, were these cards out of reach too."""
    return laying.cards_of_those_within(unmade_melds(view), within_reach(view) & ~gone, view.trump)


@helper
def holds_dix(view: View) -> bool:
    """Two-handed: whether winning a trick would score you a dix."""
    return bool(laying.fresh_cards(view._deal) & view.trump & NINES)


@helper
def biggest_melds(view: View, melds: Melds) -> Melds:
    """Two-handed: those of these melds that would score you most now."""
    return laying.biggest_of(view._deal, melds)


@helper
def meld_in_hand(view: View) -> int:
    """Two-handed: what the biggest meld that you could lay would score."""
    return laying.value_of(view._deal, view.ready_melds)


@helper
def spare_copies(view: View) -> Cards:
    """Two-handed: your duplicates, but for those that a double pinochle may need."""
    return view.hand.twice & ~meld_cards(view, laying.double_to_play_for(view._deal))


@helper
def needed_now(view: View) -> Cards:
    """Two-handed: the cards that a meld in hand, or an unscored dix, cannot do without."""
    dix = view.trump & NINES & ~view.face_up
    return (meld_cards(view, view.ready_melds) & ~spare_copies(view)) | dix
