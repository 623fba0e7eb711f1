"""`drill()`, and what it returns."""

from pathlib import Path
from typing import Any

from pinochle_analysis.drill import words
from pinochle_analysis.drill.positions import Positions, for_the_card, own_mistakes
from pinochle_analysis.pricing.options import as_json
from pinochle_analysis.render.files import check_output, save
from pinochle_analysis.render.result import Result
from pinochle_analysis.render.tables import Section
from pinochle_analysis.review import phrases
from pinochle_analysis.review.page import rendered
from pinochle_analysis.review.reviewing import Records, read_size, review_records
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.numbers import Count, whole_number
from pinochle_sim.rules.loading import Game, load_rules
from pinochle_sim.runner.workers import workers

SIGNATURE = '<meta name="generator" content="Pinochle Lab drill">'
"""By this a page is known for an earlier drill, which may be replaced."""
MOST_POSITIONS = 200


class Drill(Result, Positions):
    """The positions of a drill, and the `path` of its page."""

    def heading(self) -> str:
        return words.heading(self)

    def sections(self) -> list[Section]:
        return words.sections(self)

    def to_html(self) -> str:
        """The page."""
        questions = [words.question(each) for each in self.positions]
        template = Path(__file__).with_name("drill.html")
        return rendered(template, SIGNATURE, questions=questions, title=self.heading())

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"position": phrases.position(history, each.seat), "decision": each.decision}
            | {"best": phrases.choice(each.decision, each.best), "tip": each.tip}
            for history, each in self.positions
        ]

    def to_dict(self) -> dict[str, Any]:
        positions = [
            row
            | {"best": as_json(decision.best)}
            | {
                "options": [
                    {"choice": as_json(each.choice), "right": each.choice not in decision.mistakes}
                    | {"loss": each.loss.as_dict()}
                    for each in decision.options
                ]
            }
            for row, (_, decision) in zip(self.rows(), self.positions, strict=True)
        ]
        return {"path": str(self.path), "positions": positions}


def drill(
    records: Records | None = None,
    *,
    out: str | Path,
    seat: str | int | None = None,
    player: str | None = None,
    game: Game = None,
    positions: Count = 20,
    deals: Count | None = None,
    seed: Count = 0,
    jobs: Count | None = None,
) -> Drill:
    """Write a page of positions to practise on: for the card's tips, or from your own mistakes.

    Args:
        records: Hands, as for `review`. With none, the positions are for the tips of `basic`.
        out: The HTML page to write.
        seat: Whose mistakes, such as "W". By default, each seat's whose cards are given.
        player: Whose mistakes, by the name in the records.
        game: A game's name, a rules file or rules.
        positions: The most positions to set.
        deals: How many deals of the hidden cards to price each position on.
        seed: Another seed gives other positions.
    """
    path, wanted = _checked(out), whole_number("--positions", positions, 1, MOST_POSITIONS)
    if records is not None:
        review = review_records(
            records, seat=seat, player=player, game=game, deals=deals, seed=seed, jobs=jobs
        )
        found = own_mistakes(review, wanted)
    elif seat is not None or player is not None:
        raise PinochleError("--seat and --player choose among your records. Name their file too.")
    else:
        with workers(jobs) as crew:
            rules = load_rules(game)
            found = for_the_card(rules, wanted, *read_size(deals, seed, [rules]), crew)
    if not found:
        mend = "Give more hands, or none" if records else "Try more --deals, or another --seed"
        raise PinochleError(f"No mistake stands out from the noise to practise on. {mend}.")
    result = Drill(tuple(found), records is not None, path)
    save(_checked(path), result.to_html().encode())
    return result


def _checked(out: str | Path) -> Path:
    return check_output(out, SIGNATURE, "drill", suffixes=(".html", ".htm"))
