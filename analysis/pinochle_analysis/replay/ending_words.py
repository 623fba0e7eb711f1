"""Say how a hand or a game ended, and which rule made it so."""

from collections.abc import Iterator, Sequence

from pinochle_analysis.replay.played import WholeGame
from pinochle_sim.games.scoring import units_of
from pinochle_sim.model.state import table_rules
from pinochle_sim.play.records import Record
from pinochle_sim.rules.house import Rules


def hand_ending(rules: Rules, record: Record) -> list[str]:
    """The fate of the bid, and why a side scores other than its meld and trick points."""
    if record["outcome"] == "void":
        misdeal = f"A seat has {rules.misdeal_nines} nines or more"
        return [f"{'All have passed' if record['bids'] else misdeal}, so the hand is void."]
    if not rules.has_auction:
        return []
    bidders = record["bidder"] % rules.sides
    if rules.stakes:
        return [*_bidder(rules, record, bidders), _payment(rules, record)]
    others = [side for side in range(rules.sides) if side != bidders]
    return [
        *_bidder(rules, record, bidders),
        *(sentence for side in others for sentence in _defenders(rules, record, side)),
    ]


def _bidder(rules: Rules, record: Record, side: int) -> Iterator[str]:
    seat, bid, outcome = f"Seat {record['bidder']}", record["bid"], record["outcome"]
    meld, points = record["meld"][side], record["trick_points"][side]
    if outcome == "no-marriage":
        yield f"{seat} has no marriage, so the hand is not played and the bid of {bid} is lost."
        return
    if outcome == "thrown-in" and meld < rules.bidder_minimum_meld:
        needed = f"needed {rules.bidder_minimum_meld} in meld to play, and has {meld}"
        yield f"{seat} throws in at {bid}: the side {needed}."
        return
    if outcome == "thrown-in":
        chose = any(each["kind"] == "throw-in" for each in record["decisions"])
        yield f"{seat} throws in at {bid}{'' if chose else ': every trick would not be enough'}."
    else:
        yield f"{seat} {'makes' if outcome == 'made' else 'is set at'} {bid}."
    if 0 < meld < rules.minimum_meld:
        yield _too_little_meld(rules, side)
    elif outcome == "set" and meld + points >= bid:
        if points < rules.bidder_minimum_points:
            yield f"The bidder's side needed {rules.bidder_minimum_points} in tricks."
        else:
            yield "The bid had to be exceeded."


def _payment(rules: Rules, record: Record) -> str:
    won, stake = record["score"][record["bidder"]] // 2, units_of(record["bid"], table_rules(rules))
    doubles = {
        "for spades": rules.spades_double and record["trump"] == "S",
        "as a double bete": rules.double_bete and record["outcome"] == "set",
    }
    why = " and again ".join(reason for reason, applies in doubles.items() if applies)
    units = f"{abs(won)} unit{'s' * (abs(won) > 1)}"
    paid = f"collects {units} from" if won > 0 else f"pays {units} to"
    return f"He {paid} each opponent" + f": a stake of {stake}, doubled {why}" * bool(why) + "."


def _defenders(rules: Rules, record: Record, side: int) -> Iterator[str]:
    meld, points, score = (record[key][side] for key in ("meld", "trick_points", "score"))
    is_thrown_in = record["outcome"] == "thrown-in"
    if meld and is_thrown_in and not rules.throw_in_keeps_meld:
        yield f"Side {side} scores no meld in a hand that is thrown in."
    elif 0 < meld < rules.minimum_meld:
        yield _too_little_meld(rules, side)
    elif meld and record["tricks"] and score <= points:
        needed = "a trick" if rules.trick_saves_meld else f"{rules.save_meld} in tricks"
        yield f"Side {side} needed {needed} to save its meld."
    if score < points:
        yield f"Side {side} takes under {rules.save_meld} in tricks, which counts as 0."
    if is_thrown_in and rules.throw_in_bonus:
        yield f"Side {side} scores {rules.throw_in_bonus} for the throw-in."


def _too_little_meld(rules: Rules, side: int) -> str:
    return f"Side {side} melds under {rules.minimum_meld}, which counts as 0."


def game_ending(game: WholeGame, players: Sequence[str]) -> str:
    """The final score, and who won."""
    winners = " and ".join(f"side {side} ({players[side]})" for side in game.winners)
    verb = "won" if len(game.winners) == 1 else "shared"
    why = ", since the bidder goes out first" * (game.score[game.winners[0]] < max(game.score))
    return f"Game {game.number} ends {' to '.join(map(str, game.score))}, {verb} by {winners}{why}."
