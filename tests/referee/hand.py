"""Checks one hand by playing it again from the dealt cards."""

from collections import Counter

from .auction import play_auction_game
from .rules import HAND_SIZE, KITTY_SIZE, SEATS, STOCK_SIZE, pack_for
from .transcript import Transcript, require
from .two_handed import play_two_handed

COMMON_KEYS = {"deal", "rotation", "dealer", "hands", "tricks", "decisions"}
GAME_KEYS = {
    "two-handed": {"upcard", "stock"},
    "three-handed": {"bids", "bidder", "bid", "kitty", "buried"},
    "double-deck": {"bids", "bidder", "bid"},
    "partnership": {"bids", "bidder", "bid", "passed"},
}


def check_hand(record, rules):
    """Raise AssertionError at the first fault in a `replay --json` record.

    Returns {"seats": rows}, by seat, as the seats table should hold them.
    """
    transcript = Transcript(record)
    try:
        check_keys(record, rules["game"])
        check_deal(record, rules["game"])
        seats = play_hand(record, rules, transcript)
        transcript.finish()
    except AssertionError as fault:
        fault.args = (f"deal {record.get('deal')}, rotation {record.get('rotation')}: {fault}",)
        raise
    return {"seats": seats}


def play_hand(deal, rules, players):
    """Play the dealt cards out. `players` has a Transcript's `choose`, `note` and `note_trick`."""
    play = play_two_handed if rules["game"] == "two-handed" else play_auction_game
    return play(deal, rules, players)


def check_keys(record, game):
    missing = (COMMON_KEYS | GAME_KEYS[game]) - set(record)
    require(not missing, f"the record lacks {sorted(missing)}")
    foreign = set().union(*GAME_KEYS.values()) - GAME_KEYS[game]
    stray = foreign & set(record)
    require(not stray, f"{sorted(stray)} do not belong in a {game} record")
    if game != "two-handed":
        melded = any("meld" in trick for trick in record["tricks"])
        require(not melded, f"a meld does not belong in a {game} trick")


def check_deal(record, game):
    require(record["dealer"] in range(SEATS[game]), f"dealer {record['dealer']!r} is not a seat")
    sizes = [len(hand) for hand in record["hands"]]
    require(sizes == [HAND_SIZE[game]] * SEATS[game], f"the hands have the wrong sizes: {sizes}")
    dealt = Counter(card for hand in record["hands"] for card in hand)
    if game == "two-handed":
        require(len(record["stock"]) == STOCK_SIZE, f"the stock has {len(record['stock'])} cards")
        dealt.update([record["upcard"], *record["stock"]])
    if game == "three-handed":
        require(len(record["kitty"]) == KITTY_SIZE, f"the kitty has {len(record['kitty'])} cards")
        dealt.update(record["kitty"])
    pack = Counter(pack_for(game))
    require(
        dealt == pack,
        f"the deal is not a whole pack: it lacks {list((pack - dealt).elements())} "
        f"and has an extra {list((dealt - pack).elements())}",
    )
