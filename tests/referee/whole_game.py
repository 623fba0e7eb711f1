"""Checks that a whole game ends when it should."""

from .hand import check_hand
from .rules import SEATS, SIDES
from .transcript import agree, require

DEALS_IN_A_GAME = 1009


def game_result(totals, hands_played, bidding_side, rules, deals=0):
    """Each side's share of the win, or None if the game goes on. There may be no bidding side."""
    is_last = hands_played == rules["game_hands"] or deals == DEALS_IN_A_GAME
    sides = range(len(totals))
    target = rules["game_points"]
    reached = [side for side in sides if target and totals[side] >= target]
    highest = [side for side in sides if totals[side] == max(totals)]
    if bidding_side in reached:
        winners = [bidding_side]
    elif (reached and len(highest) == 1) or is_last:
        winners = highest
    else:
        return None
    return [1 / len(winners) if side in winners else 0 for side in sides]


def check_game(records, rules):
    """Check every hand of one game, the passing of the deal, and the moment that it ends."""
    seats, sides = SEATS[rules["game"]], SIDES[rules["game"]]
    totals = [0] * sides
    win, counted = None, 0
    for played, record in enumerate(records):
        require(win is None, f"the game should have ended after {played} hands, at {totals}")
        check_hand(record, rules)
        where = f"hand {played} of the game: "
        agree(record, "dealer", (records[0]["dealer"] + played) % seats, where)
        agree(record, "deal", records[0]["deal"] + played, where)
        totals = [total + score for total, score in zip(totals, record["score"], strict=True)]
        bidding_side = record["bidder"] % sides if record.get("bidder") is not None else None
        counted += record["outcome"] != "void"
        win = game_result(totals, counted, bidding_side, rules, deals=played + 1)
    require(win is not None, f"the game ended too soon, after {len(records)} hands, at {totals}")
    return {"deals": len(records), "hands": counted, "score": totals, "win": win}
