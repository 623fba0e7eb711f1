"""The engine against the referee: every offer, bid, play, meld and score, and the stored rows."""

import pytest
from hypothesis import given, settings, strategies as st

import pinochle
import referee
from mixes import KITTIES, mix_of_rules
from pinochle_sim.games.bidding import LONGEST_AUCTION
from pinochle_sim.rules.house import (
    AUCTION_GAMES,
    CARD_POINTS,
    GAMES,
    HIGHEST_BID,
    KEYS,
    MELDS,
    MOST_MELD,
    MOST_POINTS,
    STANDARD,
)
from pinochle_sim.rules.loading import RULE_SETS

LINEUPS = ["random", "plain", "book", "book,random"]
MIXED_LINEUPS = ["random", "book", "book,random", "expert,plain"]


def with_house_rules(game, changes):
    """The product's rules and the referee's, each from its own defaults."""
    return pinochle.rules(game, **changes), referee.rules_for(game, **changes)


def aces_played(record):
    plays = (each for each in record["decisions"] if each["kind"] == "play")
    return sum(each["seat"] == record["bidder"] and each["chosen"][0] == "A" for each in plays)


def check_rows(run, records, rules):
    """Referee the replayed hands, and hold the stored tables to them."""
    hands, seats = (
        table.collect().rows_by_key(["deal", "rotation"], named=True)
        for table in (run.hands, run.seats)
    )
    for record in records:
        key = record["deal"], record["rotation"]
        right = referee.check_hand(record, rules)["seats"]
        assert [row["seat"] for row in seats[key]] == list(range(len(right)))
        assert [{name: row[name] for name in right[0]} for row in seats[key]] == right, key
        sides = len(record["score"])
        for side, row in enumerate(hands[key]):
            has_bid = record.get("bidder") in range(side, 4, sides)
            assert row.pop("game", record["deal"] // 1009) == record["deal"] // 1009
            if "bids" in record:
                lead = record["tricks"][0]["cards"][0] if record["tricks"] else None
                assert row.pop("first_lead") == lead
                aces = row.pop("aces")
                assert not lead or aces == (aces_played(record) if has_bid else None)
            assert row == {
                "side": side,
                "strategy": run.players[(side + record["rotation"]) % sides],
                "dealer": record["dealer"],
                "trump": record["trump"],
                "bidder": record.get("bidder"),
                "outcome": record["outcome"],
                "bid": record["bid"] if has_bid else None,
                **{name: record[name][side] for name in ("meld", "trick_points", "score")},
            }, key
        assert len(hands[key]) == sides


def check_deals(folder, players, game, deals, changes=None, rotation=0, **flags):
    ours, theirs = with_house_rules(game, changes or {})
    pinochle.simulate(players, game=ours, deals=deals, out=folder, **flags)
    records = pinochle.replay(players, game=ours, count=deals, rotation=rotation, **flags).hands
    assert [record["deal"] for record in records] == list(range(deals))
    check_rows(pinochle.load(folder), records, theirs)
    return records


@pytest.mark.long
@pytest.mark.parametrize("players", LINEUPS)
@pytest.mark.parametrize("game", GAMES)
def test_replayed_and_stored_hands_pass_the_referee(game, players, tmp_path):
    seed = LINEUPS.index(players)
    records = check_deals(tmp_path, players, game, 512, rotation=seed % 2, seed=seed)
    assert all(record["dealer"] == record["deal"] % len(record["hands"]) for record in records)


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("two-handed", {"hand": "9H 9H KH KH QH QH AH TH JH QS JD", "upcard": "AH", "dealer": 1}),
        ("two-handed", {"hand": "KS QS QS QH QD QC JD JD JS JH JC 9S", "upcard": "9S"}),
        ("three-handed", {"hand": "AATTKKQQJJ9.AA.AA.-", "dealer": 0}),
        ("double-deck", {"hand": "KKKKQQQQ.KKKKQQQQ.KKQQ.-"}),
        ("double-deck", {"hand": "AAAATTTTKKKKQQQQJJJJ.-.-.-"}),
    ],
)
def test_hands_too_rare_to_be_dealt_pass_the_referee(game, flags, tmp_path):
    check_deals(tmp_path, "random", game, 64, **flags)


@pytest.mark.parametrize("name", RULE_SETS)
def test_shipped_rule_sets_pass_the_referee(name, tmp_path):
    changes = dict(referee.rules.RULE_SETS.get(name) or pinochle.rules(name).as_dict())
    assert pinochle.rules(name) == pinochle.rules(**changes)
    check_deals(tmp_path, "book,random", changes.pop("game"), 32, changes)


def test_both_values_of_a_second_pinochle_pass_the_referee(tmp_path):
    changes = {"meld": dict.fromkeys(MELDS, 0) | {"pinochle": [40, 300]}}
    records = check_deals(tmp_path, "random", "two-handed", 200, changes, hand="QS QS JD JD")
    assert {record["meld"][0] for record in records} == {0, 40, 80, 300}


def test_a_game_of_void_hands_ends_when_its_deals_run_out(tmp_path):
    changes = {"all_pass": "redeal", "first_bid": 1000}
    records = check_whole_games(tmp_path, "plain", "three-handed", 1, changes)
    assert [record["outcome"] for record in records] == ["void"] * 1009


def test_jumps_of_any_size_become_legal_bids(tmp_path):
    @pinochle.tip("bid", "jump")
    def bid_wildly(view, number):
        luck = pinochle.roll(view, 64)
        if luck < 2:
            return 10**12 if luck else -(10**12)
        return view.lowest_bid + luck - 24 if number else luck // 4 - 3

    for game in AUCTION_GAMES:
        records = check_deals(tmp_path / game, "plain+bid-wildly", game, 64)
        bids = [each for record in records for each in record["decisions"] if each["kind"] == "bid"]
        jumps = {each["chosen"] - each["offered"][0] for each in bids if each["chosen"]}
        assert len(jumps) > 3


def check_whole_games(folder, players, game, games, changes):
    ours, theirs = with_house_rules(game, changes)
    pinochle.simulate(players, game=ours, whole_games=games, out=folder)
    run, records = pinochle.load(folder), []
    stored = run.games.collect().rows_by_key(["game", "rotation"], named=True)
    for number in range(games):
        rotation = number % ours.sides
        hands = pinochle.replay(players, game=ours, whole_game=number, rotation=rotation).hands
        right, rows = referee.check_game(hands, theirs), stored[number, rotation]
        assert hands[0]["deal"] == 1009 * number
        assert [row["hands"] for row in rows] == [right["deals"]] * ours.sides
        assert [row["score"] for row in rows] == right["score"]
        assert [row["win"] for row in rows] == pytest.approx(right["win"])
        records += hands
    check_rows(run, records, theirs)
    assert run.hands.collect().height == run.games.collect()["hands"].sum()
    return records


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        *[(game, {}) for game in GAMES],
        ("three-handed", {"game_points": 30, "game_hands": 3}),
        # Only the last trick scores, so that ties are common.
        (
            "two-handed",
            {"game_hands": 2}
            | {"card_points": dict.fromkeys(CARD_POINTS, 0), "meld": dict.fromkeys(MELDS, 0)},
        ),
    ],
)
def test_whole_games_end_when_the_referee_says(game, changes, tmp_path):
    check_whole_games(tmp_path, "book,plain", game, 4, changes)


def check_mix(folder, game, seed, deals, games):
    """Referee single deals and whole games under one mix of rules. Returns their records."""
    changes = mix_of_rules(game, seed)
    players = MIXED_LINEUPS[seed % len(MIXED_LINEUPS)]
    records = check_deals(
        folder / f"deals-{seed}", players, game, deals, changes, seed % 2, seed=seed
    )
    return records + check_whole_games(folder / f"games-{seed}", players, game, games, changes)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_mixes_of_every_key_pass_the_referee_and_end_every_way(game, tmp_path):
    assert set(mix_of_rules(game, 0)) == set(pinochle.rules(game).as_dict()) - {"game"}
    # With no nines, double deck is void only if all pass: 19 and 20 redeal, with high first bids.
    seeds = {"two-handed": range(3), "double-deck": [*range(8), 19, 20]}.get(game, range(10))
    records = [record for seed in seeds for record in check_mix(tmp_path, game, seed, 24, 2)]
    every_way = {"made", "set", "thrown-in", "no-marriage", "void"}
    assert {each["outcome"] for each in records} == ({None} if game == "two-handed" else every_way)


def house_rules(game):
    """Any key, mostly near the values that people play, and sometimes at its limits."""

    def number(low, high):
        return st.integers(low, min(high, 70)) | st.sampled_from([low, high])

    def value(allowed):
        if isinstance(allowed, range):
            return number(allowed[0], allowed[-1])
        return st.sampled_from(allowed) if allowed else st.booleans()

    rules, worth = STANDARD[game], number(0, MOST_MELD)
    if rules.has_auction:
        worth |= st.lists(worth, min_size=rules.copies, max_size=rules.copies)
    keys = {key: value(about["allowed"]) for key, about in KEYS.items() if game in about["games"]}
    tables = {
        "card_points": dict.fromkeys(CARD_POINTS, number(0, MOST_POINTS)),
        "meld": dict.fromkeys(MELDS, worth),
    }
    if rules.has_auction:
        tables["meld"]["run_extra_card"] = number(0, MOST_MELD)
        keys["bid_step"] = st.integers(1, 25)
    if game in KITTIES:
        keys["kitty_cards"] = st.sampled_from(KITTIES[game])
        keys["misdeal_nines"] = st.sampled_from([0, 4, 5, 8])
    for key in ("double_pack", "stakes", "double_bete", "spades_double", "run_counts_as_marriage"):
        keys.pop(key, None)  # these must fit other keys, which the mixes see to
    keys |= {name: st.fixed_dictionaries({}, optional=table) for name, table in tables.items()}

    def in_steps(changes):
        scores = rules.changed(**{name: changes[name] for name in tables if name in changes})
        worth = scores.trick_points + sum(scores.meld_points(meld, 1) for meld in MELDS)
        if rules.has_auction and worth + MOST_POINTS > LONGEST_AUCTION:
            changes["bid_step"] = max(changes.get("bid_step", 1), HIGHEST_BID // LONGEST_AUCTION)
        if step := changes.get("bid_step"):
            for key in ("first_bid", "dropped_bid"):
                changes[key] = max(changes.get(key, getattr(rules, key)) // step, 1) * step
        return changes

    return st.fixed_dictionaries({}, optional=keys).map(in_steps)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=20)
@given(data=st.data())
def test_any_house_rules_pass_the_referee(game, data):
    ours, theirs = with_house_rules(game, data.draw(house_rules(game)))
    # Players who count thousands of points would raise each other, a step at a time, for ages.
    most = max(ours.meld_points(meld, times) for meld in MELDS for times in (1, 2))
    is_huge = ours.has_auction and max(most, ours.trick_points) > 300
    players = "random" if is_huge else data.draw(st.sampled_from(["book,random", "random,plain"]))
    flags = {
        "seed": data.draw(st.integers(0, 2**63 - 1)),
        "deal": data.draw(st.integers(0, 10**15)),
    }
    for record in pinochle.replay(players, game=ours, count=6, **flags).hands:
        referee.check_hand(record, theirs)


def at_the_limits(game):
    return {
        "card_points": dict.fromkeys(CARD_POINTS, MOST_POINTS),
        "meld": dict.fromkeys(MELDS, MOST_MELD),
        "last_trick": MOST_POINTS,
        "game_points": 0,
        "game_hands": 1000,
    } | ({} if game == "two-handed" else {"first_bid": HIGHEST_BID, "dropped_bid": HIGHEST_BID})


@pytest.mark.parametrize("game", GAMES)
def test_nothing_overflows_at_the_limits(game, tmp_path):
    check_deals(tmp_path / "deals", "book,random", game, 16, at_the_limits(game))
    rules = pinochle.rules(game, **at_the_limits(game))
    summary = pinochle.simulate(game=rules, whole_games=1, out=tmp_path / "games")
    run = pinochle.load(tmp_path / "games")
    scores = run.hands.collect().rows_by_key(["strategy", "rotation", "side"], named=True)
    games = run.games.collect().rows_by_key(["strategy", "rotation", "side"], named=True)
    for key, [row] in games.items():
        assert (row["hands"], row["score"]) == (1000, sum(hand["score"] for hand in scores[key]))
    books = [row["score"] for key, [row] in games.items() if key[0] == "book"]
    mean = sum(books) / len(books) / 1000
    assert summary.figures["book"]["score"].value == pytest.approx(mean)
