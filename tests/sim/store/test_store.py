"""Stored runs: nothing is lost, and nothing is mixed up."""

import errno
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
from collections import namedtuple
from dataclasses import replace
from pathlib import Path

import pytest

import pinochle
from pinochle import PinochleError, Stage
from pinochle_analysis.runs import stored_sums, storing
from pinochle_sim.runner.threads import TASKS_FOR_A_JOB
from pinochle_sim.store import describing, scanning, writing
from pinochle_strategies.catalog import all_tips
from stored import (  # noqa: F401
    DEALS_IN_A_SHARD,
    assert_same_rows,
    contents,
    copy_shard,
    edit_record,
    small_shards,
)

pytestmark = pytest.mark.usefixtures("small_shards")
DEALS = 1500

# The command, with small shards, sending itself a signal between the files of its third shard.
STOPS_ITSELF = f"""
import os, signal, sys, time
from pinochle.cli import main
from pinochle_sim.runner import match
from pinochle_sim.store.writing import RunWriter

def write(self, path, *data, write=RunWriter._write, **how):
    if path.match("seats/00000002.parquet"):
        os.kill(os.getpid(), int(os.environ["SIGNAL"]))
        time.sleep(60)
    write(self, path, *data, **how)

signal.signal(signal.SIGINT, signal.default_int_handler)
match.HANDS_IN_A_SHARD, RunWriter._write = {2 * DEALS_IN_A_SHARD}, write
main()
"""


@pytest.fixture
def unbroken(tmp_path):
    pinochle.simulate(deals=DEALS, out=tmp_path / "unbroken")
    return tmp_path / "unbroken"


@pytest.fixture
def played(monkeypatch):
    """The shards that are played from now on."""
    shards, play = [], storing._play

    def noting(match, record, numbers):
        shards.append(numbers.start // DEALS_IN_A_SHARD)
        return play(match, record, numbers)

    monkeypatch.setattr(storing, "_play", noting)
    return shards


def failing_to_write(monkeypatch, name):
    def replace(self, target, replace=Path.replace):
        if target.match(name):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_run_stopped_by_a_signal_resumes_to_the_same_rows(name, tmp_path, unbroken, played):
    flags = ["simulate", "--deals", str(DEALS), "--out", "my run"]
    stopped = subprocess.run(
        [sys.executable, "-P", "-c", STOPS_ITSELF, *flags],
        cwd=tmp_path,
        env=os.environ | {"SIGNAL": str(getattr(signal, name).value)},
        capture_output=True,
        text=True,
    )
    assert stopped.returncode == {"SIGINT": 130, "SIGKILL": -9}[name], stopped.stderr
    if name == "SIGINT":
        assert f'pinochle simulate --deals {DEALS} --out "my run"' in stopped.stderr
        assert "Traceback" not in stopped.stderr
    out = tmp_path / "my run"
    with pytest.raises(PinochleError, match=r"00000002.parquet is unfinished \(deals 512 to 767"):
        pinochle.summary(out)
    resumed = pinochle.simulate(deals=DEALS, out=out)
    assert sorted(played) == [2, 3, 4, 5]
    assert_same_rows(out, unbroken)
    assert resumed.figures == pinochle.summary(unbroken).figures


@pytest.mark.skipif(os.name != "posix", reason="signals")
def test_ctrl_c_does_not_wait_for_the_compiler(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-P", "-c", STOPS_ITSELF, "simulate", "--out", "run"],
        cwd=tmp_path,
        env=os.environ | {"PINOCHLE_CACHE": str(tmp_path / "cache")},
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert "Compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        rest = process.stderr.read()
    assert process.returncode == 130
    assert "Stopped" in rest and "Traceback" not in rest
    assert len(list(tmp_path.rglob("*.nbc"))) < 10  # a game has dozens of kernels and tips
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("file", ["run.json", "seats/00000003.parquet", "receipts/00000003.json"])
def test_a_run_resumes_after_a_full_disk(file, tmp_path, unbroken, monkeypatch):
    out = tmp_path / "run"
    with monkeypatch.context() as patch:
        failing_to_write(patch, file)
        with pytest.raises(PinochleError, match=r"No space left.*resume"):
            pinochle.simulate(deals=DEALS, out=out)
    assert not (out / writing.PARTIAL).exists()
    pinochle.simulate(deals=DEALS, out=out)
    assert_same_rows(out, unbroken)


@pytest.mark.parametrize(("unit", "sizes"), [("deals", (600, DEALS)), ("whole_games", (30, 70))])
def test_a_larger_size_extends_a_run(unit, sizes, tmp_path):
    for size in sizes:
        extended = pinochle.simulate(out=tmp_path / "extended", **{unit: size})
    at_once = pinochle.simulate(out=tmp_path / "at-once", **{unit: size})
    assert_same_rows(tmp_path / "extended", tmp_path / "at-once")
    assert extended.figures == at_once.figures


def test_a_finished_run_is_not_played_again(unbroken, played):
    before = contents(unbroken)
    assert (
        pinochle.simulate(deals=DEALS, out=unbroken).figures == pinochle.summary(unbroken).figures
    )
    assert not played and contents(unbroken) == before


def test_a_stopped_run_can_be_closed_at_what_it_holds(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        failing_to_write(patch, "seats/00000002.parquet")
        with pytest.raises(PinochleError):
            pinochle.simulate(deals=DEALS, out=tmp_path / "run")
    with pytest.raises(PinochleError, match="holds 512 deals already"):
        pinochle.simulate(deals=511, out=tmp_path / "run")
    for folder in ("run", "small"):
        pinochle.simulate(deals=512, out=tmp_path / folder)
    assert_same_rows(tmp_path / "run", tmp_path / "small")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"game": "partnership"}, "game was two-handed and is now partnership"),
        ({"game": "two-handed-classic"}, "must_beat was never and is now trump"),
        ({"game": "two-handed-as-printed"}, "card_points.jack was 2 and is now 10"),
        ({"players": "plain,book"}, "players was book,plain and is now plain,book"),
        ({"hand": "AS"}, "hand was not set and is now AS"),
        ({"upcard": "9H"}, "upcard was not set and is now 9H"),
        ({"dealer": 1}, "dealer was not set and is now 1"),
        ({"deals": None, "whole_games": DEALS}, "unit was deals and is now games"),
        ({"decisions": True}, "decisions was off and is now on"),
        ({"deals": DEALS - 1}, "holds 1,500 deals already"),
    ],
)
def test_a_different_run_is_refused_by_what_differs(changes, named, unbroken):
    before = contents(unbroken)
    with pytest.raises(PinochleError, match=named):
        pinochle.simulate(out=unbroken, **{"deals": DEALS} | changes)
    assert contents(unbroken) == before


def test_an_edited_strategy_file_is_refused_whatever_its_name(tmp_path):
    file = tmp_path / "seed.toml"
    file.write_text('tips = ["meld-in-order"]\nparameters.meld-in-order.until = 3')
    pinochle.simulate(file, deals=10, out=tmp_path / "run")
    with pytest.raises(PinochleError, match="seed was 0"):
        pinochle.simulate(file, deals=10, out=tmp_path / "run", seed=1)
    file.write_text(file.read_text().replace("3", "4"))
    with pytest.raises(PinochleError, match=r"meld-in-order\.until was 3 and is now 4"):
        pinochle.simulate(file, deals=10, out=tmp_path / "run")


def test_edited_tip_code_is_refused(tmp_path):
    def run(rank):
        @pinochle.tip(Stage.PLAY)
        def mine(view, cards):
            return cards & rank

        pinochle.simulate("plain+mine", deals=10, out=tmp_path / "run")

    run(pinochle.ACES)
    run(pinochle.ACES)
    with pytest.raises(PinochleError, match="the code of the tip mine has changed"):
        run(pinochle.TENS)


def test_a_new_engine_version_is_refused(unbroken, monkeypatch):
    monkeypatch.setattr(describing, "ENGINE", describing.ENGINE + 1)
    with pytest.raises(PinochleError, match="behaviour version was"):
        pinochle.simulate(deals=DEALS, out=unbroken)


def test_a_built_in_tip_that_changed_unannounced_is_refused(unbroken, monkeypatch):
    other = all_tips()["spare-meld-cards"].functions[Stage.PLAY]
    monkeypatch.setitem(all_tips()["keep-kings-queens"].functions, Stage.PLAY, other)
    with pytest.raises(PinochleError, match="plays the same deals differently"):
        pinochle.simulate(deals=DEALS, out=unbroken)


def test_a_second_writer_is_refused(tmp_path, unbroken, monkeypatch):
    out, add, refusals = tmp_path / "run", writing.RunWriter.add, []

    def with_a_rival(*arguments):
        with pytest.raises(PinochleError, match="Another run is writing") as refusal:
            pinochle.simulate(deals=DEALS, out=out)
        refusals.append(refusal)
        add(*arguments)

    monkeypatch.setattr(writing.RunWriter, "add", with_a_rival)
    pinochle.simulate(deals=DEALS, out=out)
    assert len(refusals) == 6
    assert_same_rows(out, unbroken)


def truncate(path):
    path.write_bytes(path.read_bytes()[:-9])


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def change_a_sum(path):
    receipt = json.loads(path.read_text())
    next(iter(receipt["sums"].values()))[0][4] += 6
    path.write_text(json.dumps(receipt))


@pytest.mark.parametrize(
    ("file", "harm", "named"),
    [
        ("receipts/00000003.json", change_a_sum, "00000003.parquet.*receipt is lost or changed"),
        ("hands/00000001.parquet", truncate, "hands.00000001.parquet is truncated"),
        ("seats/00000005.parquet", flip_a_bit, "seats.00000005.parquet is truncated or damaged"),
        ("seats/00000000.parquet", Path.unlink, "seats.00000000.parquet is missing"),
        ("receipts/00000002.json", truncate, "00000002.parquet is unfinished"),
        ("receipts/00000005.json", truncate, "00000005.parquet is unfinished"),
    ],
)
def test_a_harmed_shard_is_named_and_rebuilt(file, harm, named, tmp_path, unbroken, played):
    out = shutil.copytree(unbroken, tmp_path / "run")
    harm(out / file)
    for reader in (pinochle.load, pinochle.summary):
        with pytest.raises(PinochleError, match=named):
            reader(out)
    pinochle.simulate(deals=DEALS, out=out)
    assert played == [int(Path(file).stem)]
    assert_same_rows(out, unbroken)


def test_a_run_too_big_for_the_disk_stops_before_it_writes(tmp_path, played):
    with pytest.raises(PinochleError, match="GB free"):
        pinochle.simulate(deals=10**12, out=tmp_path / "new" / "run", jobs=2)
    assert len(played) <= 2 * TASKS_FOR_A_JOB
    assert not list(tmp_path.iterdir())


def test_an_extension_too_big_for_the_disk_leaves_the_run_whole(unbroken, played):
    before = contents(unbroken)
    with pytest.raises(PinochleError, match="GB free"):
        pinochle.simulate(deals=10**12, out=unbroken)
    assert not played and contents(unbroken) == before


def test_the_room_asked_for_is_close_to_the_room_used(tmp_path, unbroken, monkeypatch):
    used, usage = sum(map(len, contents(unbroken).values())), namedtuple("usage", "free")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage(used * 0.9))
    with pytest.raises(PinochleError, match="GB free"):
        pinochle.simulate(deals=DEALS, out=tmp_path / "run")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage(used * 2.5))
    pinochle.simulate(deals=DEALS, out=tmp_path / "run")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"format": 4, "rules": "anything"}, "format 4.*Upgrade"),
        ({"size": 10**12}, "00000005.parquet is unfinished"),
        ({"rules": {}}, "damaged"),
        ({"players": [{}]}, "damaged"),
        ({"hand": ["7S"]}, "damaged"),
    ],
)
def test_a_record_that_cannot_be_used_is_refused(changes, named, unbroken):
    edit_record(unbroken, **changes)
    before = contents(unbroken)
    with pytest.raises(PinochleError, match=named):
        pinochle.load(unbroken)
    if "size" not in changes:
        with pytest.raises(PinochleError, match=named):
            pinochle.simulate(deals=DEALS, out=unbroken)
    assert contents(unbroken) == before


def assert_refused(folder, named, **flags):
    before = contents(folder)
    for use in (pinochle.load, pinochle.summary, pinochle.breakdown):
        with pytest.raises(PinochleError, match=named):
            use(folder)
    with pytest.raises(PinochleError, match=named):
        pinochle.simulate(out=folder, **{"deals": 2 * DEALS} | flags)
    assert contents(folder) == before


@pytest.mark.parametrize("other", [{"seed": 1}, {"game": "two-handed-classic"}])
@pytest.mark.parametrize("number", [1, 6])
def test_a_shard_of_another_run_is_named_and_kept(other, number, tmp_path, unbroken):
    pinochle.simulate(deals=DEALS + DEALS_IN_A_SHARD, out=tmp_path / "other", **other)
    copy_shard(tmp_path / "other", number, unbroken, number)
    assert_refused(unbroken, f"0000000{number}.parquet is not of this run")


@pytest.mark.parametrize(
    "changes", [{"seed": 1}, {"dealer": 0}, {"format": 1}, {"size": 512}, {"size": DEALS - 1}]
)
def test_an_edited_record_does_not_fit_its_shards(changes, unbroken):
    edit_record(unbroken, **changes)
    assert_refused(unbroken, r"not of this run.*run\.json has been edited", seed=1)


def test_a_record_may_be_laid_out_afresh(unbroken):
    before, path = pinochle.summary(unbroken).figures, unbroken / "run.json"
    text = json.dumps(json.loads(path.read_text()), sort_keys=True, indent=4)
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert pinochle.summary(unbroken).figures == before


def test_a_shard_counts_only_in_its_own_place(tmp_path, unbroken, played):
    out = shutil.copytree(unbroken, tmp_path / "run")
    copy_shard(out, 1, out, 2)
    with pytest.raises(PinochleError, match=r"00000002.parquet is unfinished"):
        pinochle.summary(out)
    pinochle.simulate(deals=DEALS, out=out)
    assert played == [2]
    assert_same_rows(out, unbroken)


@pytest.mark.parametrize("lost", [["receipts"], ["receipts", "seats"]])
def test_a_run_that_lost_its_receipts_is_not_cut_short(lost, tmp_path, unbroken):
    out = shutil.copytree(unbroken, tmp_path / "run")
    for name in lost:
        shutil.rmtree(out / name)
    before = contents(out)
    with pytest.raises(PinochleError, match=r"holds 1,\d+ deals already"):
        pinochle.simulate(deals=10, out=out)
    assert contents(out) == before
    pinochle.simulate(deals=DEALS, out=out)
    assert contents(out) == contents(unbroken)


def test_a_summary_reads_rows_only_where_the_stored_sums_are_of_another_kind(unbroken, monkeypatch):
    reads, read = [], scanning.read_shard
    monkeypatch.setattr(scanning, "read_shard", lambda *shard: reads.append(shard) or read(*shard))
    from_sums = pinochle.summary(unbroken)
    assert not reads
    monkeypatch.setattr(stored_sums, "KIND", "a later release's")
    assert pinochle.summary(unbroken) == from_sums and len(reads) == 6


def test_a_run_is_read_from_anywhere_once_it_is_loaded(unbroken, monkeypatch):
    monkeypatch.chdir(unbroken.parent)
    run = pinochle.load(unbroken.name, cards=True)
    monkeypatch.chdir(unbroken)
    for each in (run, pickle.loads(pickle.dumps(run))):
        assert each.hands.collect().to_pandas().shape == (4 * DEALS, 12)
        assert each.seats.collect().height == 4 * DEALS and each.decisions is None
    assert pinochle.summary(run).size == DEALS


def test_a_faulty_player_leaves_a_run_that_opens(tmp_path):
    last = pinochle.deal(600).turn.hand

    @pinochle.player(decisions=["play"])
    def fails_late(turn):
        return 1 / 0 if turn.hand == last else turn.legal[0]

    flags = {"players": "fails-late,plain", "out": tmp_path / "run", "jobs": 1}
    pinochle.simulate(deals=10, **flags)
    with pytest.raises(PinochleError, match=r"(?s)fails-late.*deal 600.*first 512 deals are kept"):
        pinochle.simulate(deals=DEALS, **flags)
    assert pinochle.summary(tmp_path / "run").size == 512


def test_a_python_player_that_has_changed_is_refused(tmp_path):
    def run(from_trick, deals):
        def mine(turn):
            is_rare = turn.view.trick >= from_trick and turn.hand.count("QC") == 2
            return turn.legal[-1 if is_rare else 0]

        pinochle.simulate(pinochle.player(decisions=["play"])(mine), deals=deals, out=tmp_path)

    run(24, 40)
    with pytest.raises(PinochleError, match="do not make the hands in"):
        run(12, 50)

    @pinochle.player(decisions=["play"])
    def mine(turn):
        return turn.legal[0]

    with pytest.raises(PinochleError, match="the code of the player mine has changed"):
        pinochle.simulate(mine, deals=50, out=tmp_path)


def test_a_partner_is_part_of_the_record(tmp_path):
    book, plain = (pinochle.strategy(name, game="partnership") for name in ("book", "plain"))
    flags = {"game": "partnership", "deals": 10, "out": tmp_path}
    pinochle.simulate(replace(book, partner=plain), **flags)
    with pytest.raises(PinochleError, match=r"book\.partner was on and is now not set"):
        pinochle.simulate(book, **flags)
    with pytest.raises(PinochleError, match=r"book\.partner\.tips was"):
        pinochle.simulate(replace(book, partner=book), **flags)
