"""All the state of a hand: what each deal has of its own, and what the lanes share."""

from functools import lru_cache

import numpy as np

from pinochle_sim.cards.sets import Cards, Copies, Hand, Melds
from pinochle_sim.model.layout import (
    ByPlayer,
    BySeat,
    ByStake,
    ByTimes,
    ByTrick,
    Cells,
    Pile,
    Record,
)
from pinochle_sim.rules.house import MELDS, MUST_BEAT, THROWING_IN, Rules

# How a hand ended. It is None until that is known, and always in the two-handed game.
OUTCOMES = (None, "made", "set", "thrown-in", "no-marriage", "void")
UNDECIDED, MADE, SET, THROWN_IN, NO_MARRIAGE, VOID = range(len(OUTCOMES))
# The bidder's choices after the meld. While both are left, he plays on.
PLAY_ON, THROW_IN = Cards(1), Cards(2)
PASS_CALL = -1  # a pass, as a tip dictates it


class TableRules(Record):
    """The rules as numbers. They are data, so one compiled loop serves every house."""

    seats: int
    sides: int
    copies: int
    hand_size: int
    kitty_size: int
    tricks: int
    has_auction: bool
    trick_points: int
    usual_trick_points: int  # in the standard game with this pack
    pack: Cards

    ace: int
    ten: int
    king: int
    queen: int
    jack: int
    nine: int

    run: ByTimes[int]
    royal_marriage: ByTimes[int]
    marriage: ByTimes[int]
    dix: ByTimes[int]
    aces_around: ByTimes[int]
    kings_around: ByTimes[int]
    queens_around: ByTimes[int]
    jacks_around: ByTimes[int]
    pinochle: ByTimes[int]
    run_extra_card: int

    last_trick: int
    must_beat: int  # a place in MUST_BEAT
    game_points: int
    beat_suit_after_ruff: bool
    first_bid: int
    dropped_bid: int
    steps_of_five_from: int
    bid_must_be_exceeded: bool
    marriage_to_name_trump: bool
    bidder_leads: bool
    lead_trump_first: bool
    minimum_meld: int
    bidder_minimum_points: int
    save_meld: int
    keep_points_when_unsaved: bool
    pass_cards: int
    bid_step: int
    all_pass_redeals: bool
    misdeal_nines: int
    throw_in: int  # a place in THROWING_IN
    bidder_minimum_meld: int
    throw_in_keeps_meld: bool
    throw_in_bonus: int
    no_marriage_keeps_meld: bool
    trick_saves_meld: bool
    one_bid_each: bool
    bury_any: bool
    defenders_meld: bool
    run_counts_as_marriage: bool
    has_stakes: bool
    stake_bids: ByStake[int]  # rising, and then 0
    stake_units: ByStake[int]
    double_bete: bool
    spades_double: bool


@lru_cache(maxsize=64)
def table_rules(rules: Rules) -> TableRules:
    """Lay the rules out for kernels."""
    laid_out = TableRules(np.zeros(TableRules.ROWS, np.int32))
    translated = dict(rules.card_points) | {
        "pack": Cards.of(rules.pack),
        "must_beat": MUST_BEAT.index(rules.must_beat),
        "bidder_leads": rules.first_lead == "bidder",
        "all_pass_redeals": rules.all_pass == "redeal",
        "throw_in": THROWING_IN.index(rules.throw_in),
        "run_extra_card": rules.meld.get("run_extra_card", 0),
        "has_stakes": bool(rules.stakes),
    }
    for step, (bid, units) in enumerate(rules.stakes):
        laid_out.stake_bids[step], laid_out.stake_units[step] = bid, units
    for name in TableRules.FIELDS:
        if name in MELDS:
            for times in range(rules.copies + 1):
                getattr(laid_out, name)[times] = rules.meld_points(name, times)
        elif not name.startswith("stake_"):
            setattr(
                laid_out, name, translated[name] if name in translated else getattr(rules, name)
            )
    return laid_out


class Now(Record):
    """Where in the hand the lanes stand. The driver sets it before each kernel."""

    step: int  # its number
    trick: int  # from 0
    position: int  # in the trick, or in a round of dealing, valuing, burying or passing
    stock_lasts: bool
    salt: int  # gives the running tip random draws of its own


class Deal(Record):
    """One lane of a table. Everything from `trump` down starts a hand at zero."""

    pack: Pile[Cards]  # the hands seat by seat, then the kitty or the stock, the upcard last
    luck: int  # seeds the strategies' random draws; it says nothing about the pack
    dealer: int
    totals: BySeat[int]  # by side: the whole game's score before this hand
    hands_left: int  # the most that the whole game can still last, this one included; 0 in none

    # What is reported of a finished hand, from `trump` to `outcome`.
    trump: Cards
    bidder: int  # -1 with none
    bid: int
    bidders_aces: int  # when play starts
    first_lead: Cards
    trail: int  # a running hash of the choices made
    meld: BySeat[int]
    tally: BySeat[int]  # how many of each meld; see `counting.TALLY_SHIFTS`
    tricks: BySeat[int]
    trump_length: BySeat[int]
    points: BySeat[int]  # by side
    score: BySeat[int]  # by side
    outcome: int  # a place in OUTCOMES

    # The decision in hand. With no choices, this lane sits it out.
    turn: int
    choices: Cards
    hand: Hand  # of the seat whose turn it is
    chosen: int  # what the last decision came to

    hands: BySeat[Hand]
    played: BySeat[Hand]
    shown: BySeat[Hand]  # what everyone knows to be in a hand now
    lacks: BySeat[Cards]  # what everyone knows not to be
    unplayed: Hand
    plays: Pile[Cards]  # in the order played
    leaders: ByTrick[int]  # of the tricks that have been led to

    leads: BySeat[Cards]  # the cards that a seat has led
    under_aces: BySeat[Cards]  # those that its ally has played, in suit, to its leads of an ace

    leader: int
    led: Cards
    suit_led: Cards
    top_of_suit: Cards  # its best card so far
    winning_card: Cards
    winner: int
    beaters: Cards  # every card that would beat the winning one
    pot: int  # the points in this trick

    # The auction games.
    sure_meld: BySeat[int]  # with no trump
    best_meld: BySeat[int]
    value: BySeat[int]  # how high a seat would bid on its cards alone
    bids: BySeat[int]
    jumps: BySeat[int]  # how far a seat's first bid went beyond the lowest
    first_bids: BySeat[int]
    passed: BySeat[bool]
    passes: int  # the sum of `passed`, which is slow to add up at every call
    seats_out: int  # `passed` again, with a bit for each seat
    calls: int
    lowest_bid: int
    limit: int
    jump: int
    call: int  # what a tip has dictated, whatever the limit; 0 if none has
    kitty: Hand  # once shown
    buried: Hand  # those buried face down
    buried_points: int
    given: BySeat[Hand]  # what a seat knows its partner to hold, from the pass

    # The two-handed game.
    upcard: Cards
    draws_by_seat: bool  # in practice only: see `two_handed.draw_cards`
    face_up: ByPlayer[Copies]
    spent: ByPlayer[Cards]  # those of which he has played a copy while the stock lasts
    in_class_a: ByPlayer[Copies]
    in_run: ByPlayer[Copies]
    in_class_b: ByPlayer[Copies]
    in_class_c: ByPlayer[Copies]
    laid: ByPlayer[Melds]
    thrown_early: ByPlayer[Cards]
    last_meld: Melds  # laid after the last trick, by this trick's leader
    ready: Melds  # what the seat whose turn it is could lay
    keep: Cards

    def __init__(self, cells: Cells, rules: TableRules, now: Now) -> None:
        self.cells, self.rules, self.now = cells, rules, now


def rows(first: str, last: str) -> slice:
    """The rows from one field of a deal to another, inclusive."""
    return slice(Deal.FIELDS[first].rows.start, Deal.FIELDS[last].rows.stop)


REPORTED = rows("trump", "outcome")
ALWAYS_SEATS = ("dealer", "turn", "leader", "winner")  # never -1, and compiled code counts on it
