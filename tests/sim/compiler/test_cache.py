"""The compile cache, however stale, damaged or shared, costs only time."""

import os
import pickle
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from shutil import copytree, ignore_patterns, rmtree

import numba
import pytest

import pinochle
import pinochle_sim
from pinochle_sim.compiler import caching, keys
from pinochle_sim.compiler.keys import key_of
from pinochle_sim.games.scripts import script_of
from pinochle_sim.inputs.cache import cache_folder, say_once
from pinochle_sim.model.formula import OPERATIONS, Formula
from pinochle_sim.model.view import View
from pinochle_sim.rules.house import GAMES
from pinochle_sim.runner import ahead
from pinochle_strategies.catalog import all_tips
from pinochle_strategies.compiling_ahead import compile_for, compiling_ahead

# Two tips of one name in one file, which numba's own cache would take for one another. They pass
# for built-in, since only those are kept on disk.
TIPS = """
from dataclasses import replace
from pinochle import ACES, TENS, helper, lowest, tip

@helper
def wanted():
    return ACES

def make(name):
    if name == "first":
        def same_name(view, cards):
            return cards & wanted()
    else:
        def same_name(view, cards):
            return lowest(cards)
    return replace(tip("play")(same_name), built_in=True)
"""
# A hand of one step, so that there is little to compile: it gives a seat the turn, and asks a tip.
ASK = """
import sys
import pinochle, tips
from pinochle_sim.engine import idle_tips, program
from pinochle_sim.model.script import Stage, Step
from pinochle_sim.engine.stack import Stack
from pinochle_sim.games.bidding import open_auction
from pinochle_sim.model.strategy import Strategy, Use

program.script_of = idle_tips.script_of = lambda rules: (Step(open_auction, (Stage.PLAY,)),)
for name in sys.argv[1:]:
    stack, strategy = Stack.blank(pinochle.rules()), Strategy(name, (Use(tips.make(name)),))
    stack.deal(0).choices = pinochle.SPADES
    stack.run(program.Program(stack.rules, [strategy, strategy]), 0)
    print(stack.deal(0).turn, *stack.deal(0).choices)
"""


DAMAGE = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[:1000] + bytes(512) + data[1512:],
    "lengthened": lambda data: data + b"\n",
}


@pytest.fixture
def start(tmp_path):
    """Start asking these tips in a fresh process, from a copy of the engine with its own cache."""
    copytree(Path(pinochle_sim.__file__).parent, tmp_path / "pinochle_sim")
    (tmp_path / "tips.py").write_text(TIPS)
    env = os.environ | {"PINOCHLE_CACHE": str(tmp_path / "cache")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda *names: subprocess.Popen(
        [sys.executable, "-B", "-c", ASK, *names], cwd=tmp_path, env=env, **pipes
    )


def answer(process):
    """What the tips said, and whether anything was compiled."""
    said, errors = process.communicate()
    assert process.returncode == 0, errors
    return said.splitlines(), "Compiling" in errors


def edit(path, old, new):
    """Change a file, but not its time, as an edit within the same second would."""
    text, before = path.read_text("utf-8"), path.stat()
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.long
def test_the_cache_never_serves_other_code_old_code_or_damaged_code(start, tmp_path):
    at_once = start("first"), start("second")
    assert [*map(answer, at_once)] == [(["1 AS"], True), (["1 9S"], True)]
    edit(
        tmp_path / "pinochle_sim/rules/house.py", "\nclass ", "\n\n# No kernel reads this.\nclass "
    )
    assert answer(start("first", "second")) == (["1 AS", "1 9S"], False)
    edit(tmp_path / "tips.py", "return ACES", "return TENS")
    edit(tmp_path / "pinochle_sim/model/seating.py", "seat + places", "seat")
    assert answer(start("first", "second")) == (["0 TS", "0 9S"], True)
    files = sorted(tmp_path.glob("cache/*/*"))
    assert len(files) == 6  # the driver, and the step and the first tip twice each
    for place, file in enumerate(files):
        file.write_bytes([*DAMAGE.values()][place % len(DAMAGE)](file.read_bytes()))
    assert answer(start("first", "second")) == (["0 TS", "0 9S"], True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PINOCHLE_CACHE", str(tmp_path / "cache"))
    say_once.cache_clear()
    return caching.code_folder()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_not_loaded_and_is_replaced(damage, folder):
    code = bytes(range(256)) * 10
    caching.keep("loop", code)
    (folder / "loop").write_bytes(DAMAGE[damage]((folder / "loop").read_bytes()))
    assert caching.load("loop") is None
    caching.keep("loop", code)
    assert caching.load("loop") == code


def test_a_file_is_not_loaded_under_anothers_name(folder):
    caching.keep("one", "code")
    (folder / "one").rename(folder / "other")
    assert caching.load("other") is None


def test_a_cache_that_cannot_be_written_is_mentioned_once(folder, capsys):
    rmtree(folder.parent)
    folder.parent.write_text("a file, where the folder should be")
    for name in ("one", "other"):
        caching.keep(name, "code")
        assert caching.load(name) is None
    [said] = capsys.readouterr().err.splitlines()
    assert str(folder.parent) in said and "Set PINOCHLE_CACHE" in said


posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")


@posix
@pytest.mark.parametrize("opened", ["loop", ".", ".."])
def test_what_others_can_write_to_is_not_loaded(opened, folder, capsys):
    caching.keep("loop", "code")
    (folder / opened).chmod(0o777)
    assert caching.load("loop") is None
    assert ("others can write" in capsys.readouterr().err) == (opened != "loop")


@posix
def test_a_cache_is_private_whatever_the_umask(tmp_path, monkeypatch):
    monkeypatch.setenv("PINOCHLE_CACHE", str(tmp_path / "new"))
    before = os.umask(0)
    try:
        caching.keep("loop", "code")
    finally:
        os.umask(before)
    assert caching.load("loop") == "code"


def test_a_tilde_in_the_caches_name_is_the_home_folder(tmp_path, monkeypatch):
    for name, value in {
        "HOME": tmp_path,
        "USERPROFILE": tmp_path,
        "PINOCHLE_CACHE": "~/pc",
    }.items():
        monkeypatch.setenv(name, str(value))
    assert cache_folder("weights") == tmp_path / "pc" / "weights"


@pytest.mark.parametrize(
    ("setting", "is_shared"),
    [
        ("OPT", False),
        ("BOUNDSCHECK", False),
        ("SLP_VECTORIZE", False),
        ("DEBUGINFO_DEFAULT", False),
        ("NUMBA_NUM_THREADS", True),
    ],
)
def test_code_is_shared_only_by_settings_that_shape_it_alike(
    setting, is_shared, folder, monkeypatch
):
    caching.keep("loop", "code")
    monkeypatch.setattr(numba.config, setting, not getattr(numba.config, setting))
    assert caching.load("loop") == ("code" if is_shared else None)


def test_a_write_that_fails_leaves_nothing_behind(folder, monkeypatch, capsys):
    def fill_the_disk(path, data):
        path.write_text("a part")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    caching.keep("loop", "code")
    assert not any(folder.iterdir()) and "No space left" in capsys.readouterr().err


def test_a_key_covers_the_properties_of_the_view_that_are_read(monkeypatch):
    def reads(view):
        return view.leading

    def ignores(view):
        return view.trick

    before = key_of(reads), key_of(ignores)
    monkeypatch.setitem(keys.GETTERS, "leading", View.last_to_play.fget)
    assert key_of(reads) != before[0] and key_of(ignores) == before[1]


def test_no_built_in_kernel_has_a_key_that_lasts_only_one_run(monkeypatch):
    kernels = {step.kernel for game in GAMES for step in script_of(pinochle.rules(game))}
    kernels |= {function for tip in all_tips().values() for function in tip.functions.values()}
    kernels = {each for each in kernels if not isinstance(each, Formula)} | {*OPERATIONS}
    before = [*map(key_of, kernels)]
    monkeypatch.setattr(keys, "_THIS_RUN", "another")
    assert [*map(key_of, kernels)] == before


@pytest.mark.long
def test_a_second_process_compiles_what_the_cache_lacks(tmp_path, monkeypatch):
    compile_for(rules := pinochle.rules("two-handed"))
    ours = caching.code_folder()
    monkeypatch.setenv("PINOCHLE_CACHE", str(tmp_path))
    copytree(
        ours,
        caching.code_folder(),
        ignore=ignore_patterns("*.draft", "shed_jacks_*"),
        dirs_exist_ok=True,
    )
    before = {*caching.code_folder().iterdir()}
    with compiling_ahead([rules]) as process:
        assert process.wait() == 0
    [made] = {*caching.code_folder().iterdir()} - before
    assert made.name.startswith("shed_jacks_") and (ours / made.name).exists()


@pytest.mark.parametrize(("is_compiled", "jobs"), [(False, 2), (False, 1), (True, 2)])
def test_only_a_games_first_run_on_two_cores_gets_help_and_never_with_a_users_code(
    monkeypatch, is_compiled, jobs
):
    asked = []
    monkeypatch.setattr(ahead, "is_compiled", lambda *_: is_compiled)
    monkeypatch.setattr(ahead, "in_another_process", lambda work: nullcontext(asked.extend(work)))

    @pinochle.tip(pinochle.Stage.PLAY, games="two-handed")
    def my_own(view, cards):
        """Play any card."""
        return cards

    pinochle.simulate("book+my-own,master", game="two-handed", deals=2, jobs=jobs)
    assert bool(asked) == (not is_compiled and jobs > 1)
    assert b"my_own" not in (sent := pickle.dumps(asked))
    assert all(job() for job in pickle.loads(sent))
