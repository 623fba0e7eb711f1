"""Tips that users write: where they can live, that edits take effect, and every usual slip."""

import enum
import linecache
import math
import pickle
import subprocess
import sys
import textwrap

import numba
import numpy as np
import pytest

import pinochle
from pinochle import PinochleError, Stage
from pinochle_sim.cards.sets import Cards, Hand
from pinochle_sim.compiler.consulting import consult_uncompiled
from pinochle_sim.compiler.inspection import fingerprint
from pinochle_sim.compiler.loops import tip_loop, vector_width
from pinochle_sim.compiler.tip_checks.proofreading import proofread
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.program import Program
from pinochle_sim.engine.stack import Stack
from pinochle_sim.model.strategy import Strategy, Use
from pinochle_sim.play.batch import Batch
from pinochle_sim.rules.house import GAMES
from pinochle_strategies.catalog import all_tips

HEAD = """\
import math, random
import pinochle
from pinochle import *
LIST, PAIR = [1, 2], (1, 2)
def unmarked(cards):
    return cards
@helper
def share(view):
    return 12 // (view.trick - 3)
@tip({stage!r})
def mine(view, cards):
"""
FIRST_LINE = HEAD.count("\n") + 1
HAND = "AKQ.AKQ.AKQ.AKQ"


@pytest.fixture
def plugin(tmp_path):
    def write(body, stage="play"):
        path = tmp_path / "mine.py"
        path.write_text(HEAD.format(stage=stage) + textwrap.indent(body, "    ") + "\n")
        return path

    return write


def first_lead(strategy, **options):
    """What seat 0 leads from HAND, in compiled code."""
    replay = pinochle.replay(f"{strategy},plain", hand=HAND, dealer=1, upcard="9H", **options)
    return replay.hands[0]["tricks"][0]["cards"][0]


SLIPS = [
    ("return cards & ACEZ", "ACEZ is not defined. Did you mean ACES?"),
    ("return cards & pinochle.ACE", "Did you mean ACES?"),
    ("return cards & view.trumps", "no trumps in the view. Did you mean trump?"),
    ("return cards if view.rules.seat else ACES", "Did you mean seats?"),
    ("return unmarked(cards)", "unmarked needs @helper"),
    ("cards & ACES", "returns nothing"),
    ("if view.leading: return cards", "must return cards on every path"),
    ("return view.hand & ACES if view.leading else cards", "distinct(view.hand)"),
    ("return cards and ACES", "write &"),
    ("return cards & ACES and cards & HEARTS", "write &"),
    ("return cards & (ACES or KINGS)", "| for those in either"),
    ("return cards - ACES", "a & ~b"),
    ("return cards if len(cards) > 2 else ACES", "count(cards)"),
    ("return cards if QUEEN_OF_SPADES in cards else ACES", "holds(cards, wanted)"),
    ("for card in view.unseen: return card\nreturn cards", "a set, not a list"),
    ("return max(cards)", "a set, not a list"),
    ("return cards if view.trump == 'H' else ACES", "KINGS & HEARTS"),
    ("return cards if view.led == ACES else ACES", "view.led & ACES"),
    ("return cards if view.led > KINGS else ACES", "no < or >"),
    ("return cards if ~view.leading else ACES", "not view.leading"),
    ("return cards if view.leading() else ACES", "leave out the ()"),
    ("return winners(cards)", "winners cannot take (Cards)"),
    ("return cards if LIST[0] else ACES", "tuple"),
    ("return cards & view.played[4]", "Seats count from 0"),
    ("return cards & view.played[view.seat + 1]", "% view.rules.seats"),
    ("return cards if ~(view.trick < 13) else ACES", "write not"),
    ("late = view.trick > 9; return cards if ~late else ACES", "write not"),
    ("return cards if view.trick is view.seat else ACES", "== or !="),
    ("return cards if view.trick < 1 << 70 else ACES", "64 bits"),
    ("return cards if view.trick < 2**63 else ACES", "64 bits"),
    ("return cards if 5 >> view.trick - 3 else ACES", "negative shift count"),
    ("return cards if math.sqrt(3 - view.trick) else ACES", "ValueError"),
    ("return cards if int(math.inf * view.trick) else ACES", "OverflowError"),
    ("seen = []\nreturn cards", "Give the list an item"),
    ("return cards if [1, 2, 3][view.trick] else ACES", "IndexError"),
    ("return cards if random.random() < 0.5 else ACES", "roll(view, sides)"),
    ("x = x & ACES\nreturn x", "x may not be set yet"),
    ("return cards & view.played", "a value for each seat"),
    ("return cards if any(cards & s for s in (ACES, TENS)) else ACES", "for loop"),
    ("print(cards)\nreturn cards", "try_tip"),
    ("view.trump = HEARTS\nreturn cards", "not change it"),
    ("view.rules.ace = 50\nreturn cards", "not change it"),
    ("view.meld[0] = 500\nreturn cards", "not change it"),
    ("return cards & view._deal.hands[1]", "public names"),
    ("if view.trick > 5: raise ValueError('too hard')\nreturn cards", "ValueError: too hard."),
    ("return cards if 1 / (view.trick - 9) else ACES", "ZeroDivisionError"),
    ("return cards if PAIR[view.trick] else ACES", "IndexError"),
    ("return cards if view.leading and ACES else KINGS", "write &"),
    ("return cards if view.trump in ('H', 'S') else ACES", "KINGS & HEARTS"),
    ("return cards & view.played[-1]", "Seats count from 0"),
    ("return cards if [random.random() for _ in range(2)][0] else ACES", "roll(view, sides)"),
    ("global LIST; LIST = 1\nreturn cards", "no memory"),
]


@pytest.mark.parametrize(("body", "hint"), SLIPS)
def test_a_slip_is_reported_with_the_tip_its_line_and_a_hint(body, hint, plugin):
    path = plugin(body)
    with pytest.raises(PinochleError) as caught:
        pinochle.simulate("plain+mine", plugin=path, deals=10)
    heading, source, advice = str(caught.value).splitlines()
    assert heading.startswith("The tip mine ") and f"({path}, line {FIRST_LINE})" in heading
    assert source.strip() == body.splitlines()[0]
    assert hint in advice


def test_a_tip_with_no_source_is_proofread_as_from_a_file(plugin):
    def slip(path, name):
        exec(compile(path.read_text(), name, "exec"), names := {})
        try:
            proofread(names["mine"], Stage.PLAY)
        except PinochleError as error:
            heading, *_, hint = str(error).splitlines()
            return heading.replace(name, "FILE"), hint

    sound = ["return cards & ACES or cards & KINGS or cards", "return cards if ACES else KINGS"]
    found = 0
    for body in [*dict(SLIPS), *sound]:
        path = plugin(body)
        expected = slip(path, str(path))
        assert slip(path, "<stdin>") == expected, body
        found += bool(expected)
    assert found > 25


def test_a_pickled_tip_keeps_the_name_of_its_file_and_is_proofread_without_it(plugin):
    path = plugin("return cards if random.random() < 0.5 else ACES")
    parcel = pickle.dumps(pinochle.strategy("plain+mine", plugin=path))
    path.unlink()
    del linecache.cache[str(path)]
    with pytest.raises(PinochleError, match=rf"(?s)mine.py, line {FIRST_LINE}\).*roll\(view"):
        pinochle.simulate(pickle.loads(parcel), deals=10)


def test_stages_may_be_given_as_a_list():
    @pinochle.tip(["bid", Stage.JUMP])
    def mine(view, number):
        return number

    assert mine.stages == (Stage.BID, Stage.JUMP)


@pytest.mark.parametrize(
    ("stage", "body", "wanted"),
    [
        ("play", "return view.leading", "cards"),
        ("meld", "return ACES", "melds"),
        ("bid", "return view.hand", "a number"),
        ("bid", "return cards > 30", "a number"),
        ("bid", "return math.nan", "a number"),
    ],
)
def test_the_wrong_kind_of_answer_stops_a_run_and_a_trial_alike(stage, body, wanted, plugin):
    position = {"game": "partnership"} if stage == "bid" else {"game": "two-handed", "trump": "H"}
    path, message = plugin(body, stage), f"(?s)The tip mine .*mine.py, line .*must return {wanted}"
    with pytest.raises(PinochleError, match=message):
        pinochle.simulate("plain+mine", game=position["game"], plugin=path, deals=10)
    with pytest.raises(PinochleError, match=message):
        pinochle.try_tip("mine", hand=HAND, plugin=path, **position)


@pytest.mark.parametrize(
    "number", ["view.trick << 62", "view.trick * 10**18", "view.trick**40", "2**-view.trick"]
)
def test_a_number_that_only_python_could_work_out_stops_the_run(number, plugin):
    with pytest.raises(PinochleError, match=r"(?s)mine raised an error.*64 bits.*2\.0 \*\* n"):
        first_lead("plain+mine", plugin=plugin(f"return cards if {number} > 1 else ACES"))


def test_points_go_by_seat_only_where_there_are_no_partners(plugin):
    path = plugin("return cards & ACES if view.points[view.bidder] > 50 else cards")
    pinochle.simulate("plain+mine", game="three-handed", plugin=path, deals=10)
    with pytest.raises(PinochleError, match=r"view.points\[view.bidder % view.rules.sides\]"):
        pinochle.simulate("plain+mine", game="partnership", plugin=path, deals=10)
    path = plugin("return cards if view.points[view.seat] else ACES")
    with pytest.raises(PinochleError, match=r"view.points\[view.side\]"):
        pinochle.simulate("plain+mine", game="partnership", plugin=path, deals=10)


def test_a_tip_that_cannot_be_vector_code_compiles_in_silence(plugin, capfd):
    first_lead("plain")
    capfd.readouterr()
    path = plugin("return cards & CLUBS & (KINGS if math.atan(view.trick) > 1 else QUEENS)")
    assert first_lead("plain+mine", plugin=path) == "QC"
    assert capfd.readouterr().err == ""


def test_a_tip_with_branches_sums_min_and_max_is_vector_code():
    @pinochle.tip("play")
    def mine(view, cards):
        least = min(view.trick + 1 if view.leading else 3, 5)
        return cards if least > max(view.seat, view.meld[0], 2) else pinochle.ACES

    assert vector_width(tip_loop(mine, Stage.PLAY, pinochle.rules())) >= 8


def test_a_helper_that_calls_itself_is_named():
    @pinochle.helper
    def down(n):
        return down(n - 1) if n else 0

    @pinochle.tip("play")
    def mine(view, cards):
        return cards if down(view.trick) else pinochle.ACES

    with pytest.raises(PinochleError, match="cannot call itself"):
        first_lead("plain+mine")


@pytest.mark.parametrize("has_source", [True, False])
def test_proofreading_finds_no_fault_in_the_built_in_tips(has_source, monkeypatch):
    if not has_source:
        monkeypatch.setattr(linecache, "getlines", lambda *_: [])
    checked = [
        proofread(tip, stage)
        for tip in all_tips().values()
        for stage in tip.stages
        if stage not in tip.formulas
    ]
    assert len(checked) > 25


def test_a_variable_must_be_set_on_every_path(plugin):
    body = "if view.leading:\n    best = ACES\n{}return cards & best"
    with pytest.raises(PinochleError, match="best may not be set yet"):
        first_lead("plain+mine", plugin=plugin(body.format("")))
    assert (
        first_lead("plain+mine", plugin=plugin(body.format("else:\n    best = TENS\n")))[0] == "A"
    )


def test_an_error_in_a_helper_names_the_helpers_line(plugin):
    with pytest.raises(PinochleError, match=r"line 9\):\n    return 12 //"):
        pinochle.simulate("plain+mine", plugin=plugin("return cards if share(view) else ACES"))


def test_a_trial_lets_a_tip_print(plugin, capsys):
    path = plugin("print(cards & ACES & view.trump)\nreturn cards & KINGS & HEARTS")
    assert pinochle.try_tip("mine", hand=HAND, trump="H", plugin=path).chosen == "KH"
    assert capsys.readouterr().out == "{A♥}\n"


def test_a_trial_refuses_what_only_plain_python_could_run(plugin):
    path = plugin("return cards if KINGS in view.unseen else ACES")
    with pytest.raises(PinochleError, match="a set, not a list"):
        pinochle.try_tip("mine", hand=HAND, trump="H", plugin=path)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def mine(view, cards)\n    return cards", "line 1: SyntaxError"),
        ("x = 1", "has no tips"),
        ("@tip('play')\ndef a(view, cards): ...", "line 1: .*from pinochle import tip"),
        ("from pinochle import singleton", "line 1: .*Did you mean singletons"),
        ("import pinochle\npinochle.Stage.Play", "line 2: .*Did you mean PLAY"),
        ("from pinochle import tip\n@tip\ndef a(view, cards): ...", "line 2: @tip needs the stage"),
        ("from pinochle import tip\n@tip('lead')\ndef a(view, cards): ...", "Unknown stage 'lead'"),
        ("from pinochle import tip\n@tip('play')\ndef a(view): ...", r"as in \(view, cards\)"),
        ("from pinochle import tip\n@tip('play')\ndef a(view, cards, n=2): ...", "ranges="),
        ("from pinochle import tip\n@tip('play')\ndef cash_aces(view, cards): ...", "built-in"),
    ],
)
def test_a_plugin_that_does_not_load_is_named_with_its_fault(source, message, tmp_path):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(PinochleError, match=f"mine.py.*{message}"):
        pinochle.strategies(plugin=tmp_path / "mine.py")


def test_an_edit_to_a_plugin_or_its_neighbour_takes_effect_whatever_their_names(tmp_path):
    path, neighbour = tmp_path / "strategies.py", tmp_path / "analysis.py"
    source = (
        "import analysis, pinochle\n@pinochle.tip('play')\ndef mine(view, cards):\n"
        "    return analysis.rank(cards) & pinochle.{}\n"
    )
    helper = "import pinochle\n@pinochle.helper\ndef rank(cards):\n    return cards & pinochle.{}\n"
    for rank, suit, lead in [
        ("ACES", "CLUBS", "AC"),
        ("KINGS", "CLUBS", "KC"),
        ("KINGS", "HEARTS", "KH"),
    ]:
        path.write_text(source.format(suit), encoding="utf-16")
        neighbour.write_text(helper.format(rank))
        assert first_lead("plain+mine", plugin=path) == lead


def test_redefining_a_constant_or_a_helper_in_a_notebook_takes_effect(tmp_path, monkeypatch):
    from IPython.core.interactiveshell import InteractiveShell

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    shell = InteractiveShell()
    inner = "@helper\ndef inner(cards):\n    return cards & RANK & {}"
    cells = {
        "from pinochle import *\nRANK = ACES\n"
        + inner.format("CLUBS")
        + "\n@helper\ndef outer(cards):\n    return inner(cards)"
        + "\n@tip('play')\ndef mine(view, cards):\n    return outer(cards)": "AC",
        "RANK = KINGS": "KC",
        inner.format("HEARTS"): "KH",
    }
    for cell, lead in cells.items():
        shell.run_cell(cell).raise_error()
        assert first_lead("plain+mine") == lead
    shell.run_cell(inner.format("HEART"))
    with pytest.raises(PinochleError, match=r"line 3\):\n.*HEART\n.*Did you mean HEARTS"):
        first_lead("plain+mine")


@pytest.mark.parametrize(
    ("setting", "reading"),
    [
        ("class Level(enum.IntEnum):\n    TOP = {}", "Level.TOP"),
        ("@numba.njit\ndef top():\n    return {}", "top()"),
        ("TABLES = (0, numpy.zeros(5000))\nTABLES[1][2500] = {}", "TABLES[1][2500]"),
        ("Rank = collections.namedtuple('Rank', ['top', 'low'][::3 - 2 * {}])", "Rank(1, 2).top"),
        ("settings = types.ModuleType('settings')\nsettings.TOP = {}", "settings.TOP"),
    ],
)
def test_whatever_a_tip_reads_may_be_redefined(setting, reading):
    names = {}
    exec("import collections, enum, numba, numpy, types\nfrom pinochle import *", names)
    exec(setting.format(1), names)
    body = f"return cards & CLUBS & (ACES if {reading} == 1 else KINGS)"
    exec(f"@tip('play')\ndef mine(view, cards):\n    {body}", names)
    assert first_lead("plain+mine") == "AC"
    exec(setting.format(2), names)
    assert first_lead("plain+mine") == "KC"


def test_a_stored_run_can_tell_a_redefined_enum_or_compiled_function():
    def stored_hash(top, least):
        level, floor = enum.IntEnum("Level", {"TOP": top}), numba.njit(lambda: least)
        return fingerprint(lambda: level.TOP + floor())

    assert stored_hash(1, 1) == stored_hash(1, 1)
    assert len({stored_hash(1, 1), stored_hash(2, 1), stored_hash(1, 2)}) == 3


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="it is a hash of bytecode")
def test_the_hash_that_stored_runs_keep_does_not_move():
    names = {}
    source = "def mine(view, cards, n=2):\n    return highest(cards) if view.trick < n else ACES"
    exec(f"from pinochle import ACES, highest\n{source}", names)
    assert fingerprint(names["mine"]) == "e659045ca7e3cd15"


def test_a_stored_run_outlives_a_rewritten_helper_of_ours_but_not_of_the_users(monkeypatch):
    @pinochle.helper
    def own(cards):
        return pinochle.highest(cards)

    def mine(view, cards):
        return own(cards)

    before = fingerprint(mine)
    monkeypatch.setattr(pinochle.highest, "__code__", pinochle.lowest.__code__)
    assert fingerprint(mine) == before
    own.__code__ = (lambda cards: pinochle.lowest(cards)).__code__
    assert fingerprint(mine) != before


def test_a_script_named_analysis_can_define_and_play_a_tip(tmp_path):
    (tmp_path / "analysis.py").write_text(
        "import pinochle\n@pinochle.tip('meld')\ndef never(view, melds):\n"
        "    return pinochle.DECLINE\n"
        "run = pinochle.simulate('plain+never', deals=2000)\n"
        "print(run.figures['plain+never']['marriage'].value)"
    )
    assert subprocess.check_output([sys.executable, "analysis.py"], cwd=tmp_path).strip() == b"0.0"


def test_closures_and_keyword_only_floats_are_compiled_with_their_values():
    def define(suit):
        @pinochle.helper
        def choose(cards, *, high=False):
            return cards & suit & (pinochle.ACES if high else pinochle.KINGS)

        @pinochle.tip("play", ranges={"nerve": (0.0, 1.0)})
        def mine(view, cards, *, nerve=0):
            return choose(cards, high=True) if nerve > 0.5 else choose(cards)

    define(pinochle.CLUBS)
    assert (first_lead("plain+mine"), first_lead("plain+mine:nerve=0.6")) == ("KC", "AC")
    define(pinochle.HEARTS)
    assert first_lead("plain+mine") == "KH"


def state(deal):
    return deal.choices, deal.limit, deal.jump, deal.keep


@pytest.mark.parametrize("game", ["two-handed", "three-handed", "partnership"])
def test_compiled_and_uncompiled_tips_agree_at_every_stage(game):
    card_stages = {"two-handed": ["keep", "take", "play"], "three-handed": ["trump", "bury"]}

    @pinochle.tip(*card_stages.get(game, ["pass"]))
    def on_cards(view, cards):
        if pinochle.roll(view, 3) == (view.seat - 5) % 3:
            return view.hand & pinochle.any_suit(view, cards)
        return view.hand & pinochle.highest(cards & ~view.shown[view.partner])

    @pinochle.tip(*(["value", "bid", "jump"] if game == "three-handed" else ["bid"]))
    def on_numbers(view, number):
        return number / 3 + (view.bid - 40) // 7 + 1.5 * view.best_meld + 10

    @pinochle.tip("meld")
    def on_melds(view, melds):
        return melds & ~pinochle.MARRIAGES if view.trick % 2 else melds

    rules = pinochle.rules(game)
    second = "on-numbers" if rules.has_auction else "on-melds"
    program = Program(
        rules, [pinochle.strategy(f"plain+on-cards+{second}", game=game)] * rules.sides
    )
    stack, place, changed = Stack.shuffled(rules, Dealing(), np.arange(8)), 0, set()
    while place < len(program.script):
        step, twin = program.script[place], stack.copy()
        twin.run(program.without(range(len(program.calls))), place, count=1)
        place = stack.run(program, place, count=1)
        for lane in range(stack.size if step.stages else 0):
            deal = twin.deal(lane)
            for call in (call for call in program.calls if call.stage in step.stages):
                before, deal.now.salt = state(deal), call.salt
                if deal.choices:
                    consult_uncompiled(call.use, call.stage, deal)
                if state(deal) != before and not call.use.tip.built_in:
                    changed.add(call.stage)
            assert state(deal) == state(stack.deal(lane))
    expected = {"two-handed": 4, "three-handed": 5, "partnership": 2}
    assert len(changed) == expected[game], changed


def sums(view, limit):
    n, steps = view.meld[view.seat] - 7, [3, 1, 2]
    steps.append(view.seat)
    total = sum(steps) + steps[view.seat] + (n >> 70) + (n >> view.seat + 62) + (n << view.seat)
    total += n % -3 + n // -4 + (view.seat > 1) - (-n) ** 3 % 11 + min(n, 2.5) + max(1, n, 3)
    total += min(steps) + max((n, 1.5)) + max(view.seat > 1, view.is_bidder)
    return total + round(view.seat / 2) + int(-n / 4) + math.floor(math.sqrt(view.best_meld))


def history(view, cards):
    seen, weight = pinochle.NO_CARDS, view.hands_left
    for ago in range(4):
        weight += view.recent_leaders[ago] * (ago + 1)
        for position in range(4):
            seen |= view.recent_tricks[ago][position] if (ago + position + weight) % 2 else seen
    return cards & pinochle.ranks(seen | view.recent_tricks[1][0])


@pytest.mark.parametrize(("stage", "function"), [("bid", sums), ("play", history)])
def test_arithmetic_lists_and_the_order_of_play_read_the_same_compiled(stage, function):
    rules, tip = pinochle.rules("three-handed"), pinochle.tip(stage)(function)
    program = Program(rules, [Strategy("mine", (Use(tip),))] * rules.sides)
    totals, answers = np.arange(5).repeat(4).reshape(5, 4), set()
    for batch, _ in Batch.dealt(rules, Dealing(), range(4), totals).turns(program):
        if batch.decision == stage:
            compiled = batch.narrowed(program, "limit" if stage == "bid" else "choices")
            for hand in np.flatnonzero(batch.asked):
                deal = batch.take([hand]).stack.deal(0)
                consult_uncompiled(Use(tip), Stage(stage), deal)
                assert compiled[hand] == (deal.limit if stage == "bid" else deal.choices.bits)
                answers.add(compiled[hand])
    assert len(answers) > 5


def public_facts(deal):
    view = pinochle.View(deal)
    facts = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
    facts["rules"] = facts["rules"].cells.tolist()
    return {k: list(v) if hasattr(v, "cells") else v for k, v in facts.items()}


@pytest.mark.parametrize("game", GAMES)
def test_no_public_name_in_the_view_depends_on_hidden_cards(game):
    rules = pinochle.rules(game)
    program = Program(rules, [pinochle.strategy("book", game=game)] * rules.sides)
    junk = Hand.of(["AS", "AS", "9C", "QD"])
    for batch, _ in Batch.dealt(rules, Dealing(), [0]).turns(program):
        deal = batch.take([0]).stack.deal(0)
        before = public_facts(deal)
        for seat in set(range(rules.seats)) - {deal.turn}:
            deal.hands[seat] = junk
            if seat != pinochle.View(deal).partner:
                deal.given[seat] = junk
            deal.sure_meld[seat] = deal.best_meld[seat] = deal.value[seat] = deal.tally[seat] = 99
        for place in range(len(rules.pack)):
            deal.pack[place] = Cards(1)
        if deal.turn != deal.bidder:
            deal.buried, deal.buried_points = junk, 99
        assert public_facts(deal) == before


def test_a_tip_cannot_play_a_card_that_it_was_not_offered():
    @pinochle.tip(Stage.PLAY)
    def mine(view, cards):
        return pinochle.JACKS

    assert first_lead("plain+mine") == first_lead("plain")
