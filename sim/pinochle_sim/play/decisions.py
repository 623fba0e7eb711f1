"""A table of every choice in some hands, for people's own analysis."""

from collections.abc import Sequence

import numpy as np
import polars as pl
import pyarrow as pa

from pinochle_sim.cards.names import CARDS
from pinochle_sim.engine.dealing import Dealing
from pinochle_sim.engine.outcomes import Hands
from pinochle_sim.engine.program import Program
from pinochle_sim.model.layout import Cells, Numbers
from pinochle_sim.play.batch import Batch
from pinochle_sim.play.choices import IN_ORDER, WORDS, Choice, members
from pinochle_sim.play.reasons import reasons

_SPELLINGS: dict[Choice, str] = {None: "no meld", False: "play on", True: "throw in"}


def _lists(words: pl.Series, lengths: Numbers) -> pl.Series:
    return pl.Series(pa.LargeListArray.from_arrays(np.r_[0, lengths.cumsum()], words.to_arrow()))


def _words(decision: str, choices: Numbers) -> pl.Series:
    if decision == "bid":
        return pl.Series(choices).cast(pl.String).replace("0", "pass")
    return pl.Series([_SPELLINGS.get(word, word) for word in WORDS[decision]]).gather(choices)


def _sets(decision: str, layers: Cells) -> pl.Series:
    """Lists of choices from sets of them, [layer, hand]. A card is listed once for each layer."""
    order = IN_ORDER if WORDS[decision] is CARDS else np.arange(len(WORDS[decision]))
    copies = members(layers).sum(axis=0)[:, order]
    places = np.tile(order, len(copies)).repeat(copies.ravel())
    return _lists(_words(decision, places), copies.sum(axis=1))


def _rows(batch: Batch, choices: Numbers, program: Program, made: Cells) -> pl.DataFrame:
    decision, asked = batch.decision, batch.asked
    if decision == "bid":
        options = batch.options()[asked]
        legal = _lists(_words(decision, options[options >= 0]), (options >= 0).sum(axis=1))
    else:
        legal = _sets(decision, batch.legal[None, asked])
    return pl.DataFrame(
        {"deal": batch.deals[asked], "number": made[asked], "seat": batch.seat[asked]}
    ).with_columns(
        decision=pl.lit(decision),
        trick=pl.lit(batch.trick or None, pl.Int32),
        hand=_sets("play", batch.field("hand")[:, asked]),
        legal=legal,
        choice=_words(decision, choices[asked]),
        tip=pl.Series(reasons(batch, program)[asked].tolist(), dtype=pl.String),
    )


def decision_rows(
    program: Program, dealing: Dealing, deals: Sequence[int] | Numbers, totals: Cells | None = None
) -> tuple[pl.DataFrame, Hands]:
    """Play some deals. Return a row for each choice, by deal and `number`, and how they ended.

    The rows take about 15 kB a hand. `legal` lists a pass and only the lowest bid.
    """
    first, made = Batch.dealt(program.rules, dealing, deals, totals), np.zeros(len(deals), np.int32)
    parts: list[pl.DataFrame] = []
    for batch, choices in first.turns(program):
        if batch.asked.any() or not parts:  # even no rows have their columns
            parts.append(_rows(batch, choices, program, made))
            made += batch.asked
    return pl.concat(parts).sort("deal", "number"), batch.hands()
