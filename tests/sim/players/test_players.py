"""Python players, partnerships of two strategies, and tips that read the order of play."""

import pickle
import threading

import pytest

import pinochle
import referee
from pinochle import PinochleError, tipkit
from pinochle_sim.rules.house import GAMES
from stored import assert_same_rows

FOUR = {"game": "partnership"}


def last_card(turn):
    """Pass, and otherwise take the last legal choice."""
    return None if turn.decision == "bid" else turn.legal[-1]


def choices(hand, seats=range(4)):
    return [(each["kind"], each["chosen"]) for each in hand["decisions"] if each["seat"] in seats]


@pytest.mark.parametrize("game", GAMES)
def test_a_player_makes_the_hand_that_its_choices_make_of_a_state(game):
    hand = pinochle.replay(last_card, game=game, count=3).hands[2]
    state = pinochle.deal(2, game=game)
    while not state.over:
        state = state.after(last_card(state.turn))
    assert (choices(state.record), state.score) == (choices(hand), hand["score"])
    assert {each["tip"] for each in hand["decisions"]} == {"last-card", None}
    referee.check_hand(hand, referee.rules_for(game))


def test_a_batched_player_chooses_as_one_that_takes_a_turn_at_a_time():
    sizes = []

    @pinochle.player(batched=True, name="last-card")
    def together(turns):
        sizes.append(len(turns))
        return [last_card(turn) for turn in turns]

    one, many = (pinochle.replay([bot, "book"], count=20, **FOUR) for bot in (last_card, together))
    assert one.hands == many.hands and max(sizes) > 10


def test_a_player_is_asked_only_its_own_decisions_and_only_with_a_choice():
    asked = []

    @pinochle.player(decisions=["play"], base="book")
    def mine(turn):
        asked.append((turn.decision, turn.seat % 2, len(turn.legal) > 1))
        return turn.legal[0]

    own, book = (
        pinochle.replay([name, "plain"], count=5, **FOUR).hands for name in ("mine", "book")
    )
    assert set(asked) == {("play", 0, True)}
    for key in ("bids", "trump", "passed"):
        assert [hand[key] for hand in own] == [hand[key] for hand in book]


def test_a_player_may_name_a_whole_pass_at_once():
    asked = []

    @pinochle.player(decisions="pass")
    def top_four(turn):
        asked.append(turn.hand[:4])
        return turn.hand[:4]

    (hand,) = pinochle.replay(top_four, **FOUR).hands
    assert [sorted(cards) for cards in hand["passed"]] == [sorted(cards) for cards in asked]


@pytest.mark.parametrize(
    ("answer", "batched", "message"),
    [
        (lambda turn: "ZZ", False, "chose 'ZZ', which is not legal"),
        (lambda turn: turn.legal.append("9C") or turn.legal, False, "chose \\["),
        (lambda turn: 1 / 0, False, "raised ZeroDivisionError: division by zero .*test_players.py"),
        (lambda turn: exit(), False, "raised SystemExit"),
        (lambda turns: None, True, "was given 2 turns, and answered 1"),
        (lambda turns: [turns[9]], True, "raised IndexError.* in a batch of 2 turns"),
    ],
)
def test_a_players_mistake_stops_the_run_with_its_name_the_deal_and_the_choices(
    answer, batched, message
):
    bot = pinochle.player(answer, batched=batched, name="my-bot")
    with pytest.raises(PinochleError) as stopped:
        pinochle.replay(bot, deal=6, count=2)
    assert stopped.match(f"The player my-bot {message}.* deal 6,")
    assert f"legal choices were {pinochle.deal(6).turn.legal}" in str(stopped.value)


def test_a_plugins_player_stores_the_same_rows_with_any_number_of_jobs(tmp_path):
    plugin = tmp_path / "bot.py"
    plugin.write_text(
        "import pinochle\n"
        "@pinochle.player(decisions='trump', batched=True)\n"
        "def last_suit(turns): return [turn.legal[-1] for turn in turns]\n"
    )
    for jobs in (1, 2):
        out = tmp_path / str(jobs)
        found = pinochle.simulate(
            "last-suit", deals=1100, plugin=plugin, jobs=jobs, out=out, **FOUR
        )
    assert_same_rows(tmp_path / "1", out)
    assert len([*out.glob("hands/*")]) > 1
    assert set(pinochle.load(out).hands.collect()["trump"]) == {"C"}
    assert pickle.loads(pickle.dumps(found)).to_dict() == pinochle.summary(out).to_dict()
    with pytest.raises(PinochleError, match="Unknown strategy 'last-suit'"):
        pinochle.replay("last-suit", **FOUR)


def test_jobs_never_call_a_player_at_the_same_time():
    busy = threading.Lock()

    @pinochle.player(decisions="trump", batched=True)
    def unsafe(turns):
        assert busy.acquire(blocking=False)
        threading.Event().wait(0.05)
        busy.release()
        return [turn.legal[0] for turn in turns]

    assert pinochle.simulate(unsafe, deals=2000, jobs=4, **FOUR).size == 2000


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pinochle.player(decisions=["lead"]), "Unknown decision 'lead'"),
        (lambda: pinochle.player("play"), "by name"),
        (lambda: pinochle.player(last_card, name="book"), "built-in strategy"),
        (lambda: pinochle.player(last_card, name="a+b"), "only letters"),
        (lambda: pinochle.player(last_card, batched="no"), "True or False"),
        (lambda: pinochle.replay(pinochle.player(last_card, base="search")), "one compiled"),
        (lambda: pinochle.replay("book@plain"), "two-handed has none"),
        (lambda: pinochle.replay("book@plain@book", **FOUR), "more than two"),
    ],
)
def test_a_player_that_cannot_be_seated_is_refused(make, message):
    with pytest.raises(PinochleError, match=message):
        make()


@pytest.mark.parametrize("rotation", [0, 1])
def test_each_partner_of_a_mixed_side_plays_its_own_way(rotation):
    pinochle.player(last_card)
    hands = pinochle.replay("book@last-card,plain", count=8, rotation=rotation, **FOUR).hands
    reasons = [
        {each["tip"] for hand in hands for each in hand["decisions"] if each["seat"] == seat}
        for seat in range(4)
    ]
    first, partner = reasons[rotation], reasons[rotation + 2]
    assert partner == {"last-card", None} and "cash-aces" in first
    assert not {"cash-aces", "last-card"} & (reasons[1 - rotation] | reasons[3 - rotation])


def test_a_tip_reads_the_order_of_play():
    @tipkit.tip("play", games="partnership")
    def return_partners_suit(view, cards):
        for ago in range(1, 4):
            if view.leading and view.recent_leaders[ago] == view.partner:
                return cards & tipkit.suits(view.recent_tricks[ago][0])
        return cards

    returned = 0
    for hand in pinochle.replay("plain+return-partners-suit", count=20, **FOUR).hands:
        leads = [each for each in hand["decisions"] if each["kind"] == "play"][::4]
        for number, lead in enumerate(leads):
            recent = leads[max(number - 3, 0) : number]
            suits = [each["chosen"][1] for each in recent if each["seat"] == lead["seat"] ^ 2]
            if suits and any(card[1] == suits[-1] for card in lead["offered"]):
                assert lead["chosen"][1] == suits[-1]
                returned += 1
    assert returned > 15


def test_the_tipkit_has_the_names_for_tips_and_pinochle_has_them_too():
    names = {name for name in dir(tipkit) if not name.startswith("_")}
    assert {"tip", "helper", "Stage", "View", "ACES", "winners"} <= names and "compare" not in names
    assert all(getattr(pinochle, name) is getattr(tipkit, name) for name in names)


def test_what_a_plugin_writes_to_a_file_that_it_never_closes_is_kept(tmp_path, command):
    (tmp_path / "noting.py").write_text(
        "import pinochle\n"
        "log = open('log.txt', 'w')\n"
        "@pinochle.player(decisions=['trump'])\n"
        "def noting(turn):\n"
        "    log.write(turn.decision)\n"
        "    return turn.legal[0]\n"
    )
    command("replay", "--game", "partnership", "--players", "noting", "--plugin", "noting.py")
    assert (tmp_path / "log.txt").read_text() == "trump"
