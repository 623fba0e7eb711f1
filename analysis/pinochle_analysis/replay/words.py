"""Hands trick by trick, with the reason for each choice."""

from collections.abc import Iterator
from typing import Any

from pinochle_analysis.odds.phrases import meld_name
from pinochle_analysis.render.tables import Section
from pinochle_analysis.replay.result import Replay
from pinochle_sim.cards.names import SUIT_NAMES, SUIT_SYMBOLS, show_card, show_cards, show_hand
from pinochle_sim.games.counting import count_meld
from pinochle_sim.play.records import Record, held_for_meld
from pinochle_sim.rules.house import Rules

VALUES = (
    "After a master's name is the value that it put on each choice: the points that it expected to "
    "lose by it, against its best."
)


def _short(kind: str, choice: Any) -> str:
    if kind == "meld":
        suit = (
            SUIT_SYMBOLS[choice["cards"][0][1]] * (choice["name"] == "marriage") if choice else ""
        )
        return suit + meld_name(choice["name"]).lower() if choice else "no meld"
    if kind == "bid":
        return str(choice or "pass")
    if kind == "throw-in":
        return "throw in" if choice else "play on"
    return SUIT_SYMBOLS[choice] if kind == "trump" else show_card(choice)


def _reason(decision: Record) -> str:
    if decision["kind"] != "bid" and len(decision["offered"]) == 1:
        return "forced"
    if values := sorted(decision.get("values", ()), key=lambda each: -each["value"]):
        listed = (
            f"{_short(decision['kind'], each['choice'])} {each['value']:z.1f}".replace(
                " ", "\N{NO-BREAK SPACE}"
            )
            for each in values
        )
        return f"{decision['tip']}: {', '.join(listed)}"
    return str(decision["tip"] or ("" if decision["kind"] in ("bid", "throw-in") else "lowest"))


def _decisions(record: Record, *kinds: str) -> list[Record]:
    return [decision for decision in record["decisions"] if decision["kind"] in kinds]


def _deal(replay: Replay, record: Record) -> Section:
    rows = [
        [str(seat), replay.players[seat % replay.rules.sides], show_hand(cards)]
        for seat, cards in enumerate(record["hands"])
    ]
    note = f"Seat {record['dealer']} deals."
    if upcard := record.get("upcard"):
        note += f" The upcard is {show_card(upcard)}: {SUIT_NAMES[upcard[1]]} are trump."
        note += " The dealer scores a dix." if upcard[0] == "9" else ""
    title = f"Deal {record['deal']}, rotation {record['rotation']}"
    return Section(title, ["Seat", "Strategy", "Dealt"], rows, [note])


def _action(kind: str, chosen: Any) -> str:
    if kind == "bid":
        return f"bids {chosen}" if chosen else "passes"
    if kind == "throw-in":
        return "throws in" if chosen else "plays on"
    if kind == "trump":
        return f"names {SUIT_NAMES[chosen]}"
    return f"{'buries' if kind == 'bury' else 'passes'} {show_card(chosen)}"


def _auction(replay: Replay, record: Record) -> Section:
    def row(decision: Record) -> list[str]:
        return [
            str(decision["seat"]),
            _action(decision["kind"], decision["chosen"]),
            _reason(decision),
        ]

    rows = [row(decision) for decision in _decisions(record, "bid")]
    if record["outcome"] != "void":
        is_dropped = not any(call["bid"] for call in record["bids"])
        taken = f"{'is stuck with' if is_dropped else 'takes'} the bid at {record['bid']}"
        rows.append([str(record["bidder"]), taken, ""])
        if "kitty" in record:
            rows.append([str(record["bidder"]), f"finds {show_cards(record['kitty'])}", "kitty"])
    rows += map(row, _decisions(record, "trump", "bury", "pass", "throw-in"))
    notes = ["The bidder has no marriage, so the hand is not played."] * (
        record["outcome"] == "no-marriage"
    )
    return Section("Auction", ["Seat", "Does", "Why"], rows, notes)


def _meld(replay: Replay, record: Record) -> Section:
    rows = []
    for seat, cards in enumerate(held_for_meld(record)):
        melds = count_meld(cards, record["trump"], replay.rules)
        words = ", ".join(f"{meld_name(m.name, m.times).lower()} {m.points}" for m in melds)
        rows.append([str(seat), str(sum(meld.points for meld in melds)), words])
    return Section("Meld", ["Seat", "Points", "For"], rows)


def _tricks(replay: Replay, record: Record) -> Section:
    plays, melds, rows = iter(_decisions(record, "play")), iter(_decisions(record, "meld")), []
    for number, trick in enumerate(record["tricks"], 1):
        for position, play in zip(range(replay.rules.seats), plays, strict=False):
            won = f"wins {trick['points']}" if play["seat"] == trick["winner"] else ""
            opening = ["" if position else str(number), str(play["seat"])]
            card = show_card(play["chosen"])
            rows.append([*opening, show_hand(play["holding"]), card, _reason(play), won])
        winner = ["", str(trick["winner"])]
        if dix := trick.get("dix"):
            gain = f", takes {show_card(dix['exchanged_for'])}" if dix["exchanged_for"] else ""
            rows.append([*winner, f"  dix{gain}", "", "", f"melds {dix['points']}"])
        if "meld_points" in trick:
            laid = meld_name(trick["meld"]["name"]).lower() if trick["meld"] else "no meld"
            if laid == "marriage":
                laid += f" in {SUIT_NAMES[trick['meld']['cards'][0][1]]}"
            points = f"melds {trick['meld_points']}"
            rows.append([*winner, f"  {laid}", "", _reason(next(melds)), points])
    title = f"Play, with {SUIT_NAMES[record['trump']]} as trump"
    return Section(title, ["Trick", "Seat", "Holding", "Plays", "Why", ""], rows)


def _score(replay: Replay, record: Record) -> Section:
    rows = [
        [str(side), name, *(str(record[k][side]) for k in ("meld", "trick_points", "score"))]
        for side, name in enumerate(replay.players)
    ]
    notes = list(_how_it_ended(replay.rules, record))
    return Section("Score", ["Side", "Strategy", "Meld", "Trick points", "Score"], rows, notes)


def _how_it_ended(rules: Rules, record: Record) -> Iterator[str]:
    if record["outcome"] == "void":
        why = (
            "All have passed"
            if record["bids"]
            else f"A seat has {rules.misdeal_nines} nines or more"
        )
        yield f"{why}, so the hand is void."
    elif rules.has_auction:
        verb = {"made": "makes", "thrown-in": "throws in at"}.get(record["outcome"], "is set at")
        yield f"Seat {record['bidder']} {verb} {record['bid']}."
        figures = zip(record["meld"], record["trick_points"], record["score"], strict=True)
        for side, (meld, points, score) in enumerate(figures):
            if side == record["bidder"] % rules.sides and meld < rules.bidder_minimum_meld:
                yield f"The bidder's side needed {rules.bidder_minimum_meld} in meld to play."
            elif 0 < meld < rules.minimum_meld:
                yield f"Side {side} melds under {rules.minimum_meld}, which counts as 0."
            elif (
                side != record["bidder"] % rules.sides
                and record["tricks"]
                and meld
                and score <= points
            ):
                yield f"Side {side} needed {rules.save_meld} in tricks to save its meld."


def hand_tables(replay: Replay, record: Record) -> dict[str, Section]:
    """One hand's deal, auction, meld, play and score, as far as it has them."""
    parts = {
        "deal": (_deal, True),
        "auction": (_auction, record.get("bids")),
        "meld": (_meld, replay.rules.has_auction and record["trump"]),
        "play": (_tricks, record["tricks"]),
        "score": (_score, True),
    }
    return {name: table(replay, record) for name, (table, has_it) in parts.items() if has_it}


def heading(replay: Replay) -> str:
    return f"Replay of {replay.rules.title}; {replay.dealing.describe()}"


def tables(replay: Replay) -> dict[str, Section]:
    found = {
        f"{name} {record['deal']}": table
        for record in replay.hands
        for name, table in hand_tables(replay, record).items()
    }
    if any("values" in decision for record in replay.hands for decision in record["decisions"]):
        found["values"] = Section(notes=[VALUES])
    if game := replay.game:
        winners = " and ".join(f"side {side} ({replay.players[side]})" for side in game.winners)
        ending = f"Game {game.number} ends {' to '.join(map(str, game.score))}, won by {winners}."
        found["game"] = Section(notes=[ending])
    return found
