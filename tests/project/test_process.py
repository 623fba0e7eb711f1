"""The library is a guest in its user's process, and runs in whatever process it is given."""

import os
import subprocess
import sys

import numba
import pytest

import pinochle

# Other libraries come first, as what they do to a process is not ours to answer for.
GUEST = """
import gc, logging, os, random, signal, sys, warnings
import joblib, numba, numpy
from numba.core.registry import cpu_target

def settings():
    cpu_target.target_context.refresh()
    builtins = map(cpu_target.typing_context.resolve_value_type, (min, max))
    return {
        "numba": [each.templates for each in builtins],
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "environment": (dict(os.environ), os.getcwd(), [*sys.path], sys.getrecursionlimit()),
        "streams": (sys.stdout, sys.stdout.encoding, sys.stderr, sys.excepthook),
        "logging": (logging.root.level, [*logging.root.handlers]),
        "Ctrl-C": signal.getsignal(signal.SIGINT),
        "numpy": (numpy.geterr(), numpy.get_printoptions(), numpy.random.get_state()[1].tolist()),
        "random": random.getstate(),
    }

os.close(2)
sys.stderr = None  # as under pythonw
sys.excepthook = lambda kind, error, _: print(repr(error))
gc.disable = gc.freeze = os.dup2 = None  # not even for a moment
before = settings()

import pinochle

@pinochle.tip("play")
def mine(view, cards):
    return cards if min(view.trick, 3) > max(view.seat, 1) else pinochle.ACES

pinochle.simulate("plain+mine", deals=100)
print([name for name, value in settings().items() if value != before[name]])
"""


def test_playing_leaves_the_process_alone_and_needs_no_standard_error():
    done = subprocess.run([sys.executable, "-P", "-c", GUEST], capture_output=True, text=True)
    assert done.stdout == "[]\n"


@pytest.mark.skipif(sys.platform == "win32", reason="A stream is closed in another way there")
def test_an_error_with_no_standard_error_stays_out_of_the_output(command):
    done = command("rules", "--game", "bridge", preexec_fn=lambda: os.close(2))
    assert (done.returncode, done.stdout) == (2, "")


def test_a_disabled_compiler_is_named(monkeypatch):
    @pinochle.tip("play")
    def uncompiled(view, cards):
        return cards & pinochle.NINES & pinochle.CLUBS

    monkeypatch.setattr(numba.config, "DISABLE_JIT", 1)
    with pytest.raises(pinochle.PinochleError, match="Unset NUMBA_DISABLE_JIT"):
        pinochle.simulate("plain+uncompiled", deals=1)
