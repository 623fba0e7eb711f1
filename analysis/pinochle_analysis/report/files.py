"""Write a report, and never over anything but an earlier one."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from pinochle_analysis.render.files import check_output
from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import writing

SIGNATURE = '<meta name="generator" content="Pinochle Lab report">'
LISTING = ".pinochle-report"  # the files that a report put in its folder, one to a line


def folder_of(page: Path) -> Path:
    return page.with_name(f"{page.stem}-files")


def _ours(folder: Path) -> set[str]:
    listing = folder / LISTING
    return set(listing.read_text("utf-8", "replace").split()) if listing.is_file() else set()


def _check(out: str | Path, names: Collection[str]) -> Path:
    page = check_output(out, SIGNATURE, "report", suffixes=(".html", ".htm"))
    mend = "Choose another --out, or move it away."
    folder = folder_of(page)
    ours = _ours(folder)
    is_taken = folder.exists() and not (folder / LISTING).is_file()
    if is_taken and (not folder.is_dir() or any(folder.iterdir())):
        raise PinochleError(f"{folder} exists and does not hold a report's charts. {mend}")
    for name in (name for name in names if name not in ours and os.path.lexists(folder / name)):
        raise PinochleError(f"{folder / name} was not written by a report. {mend}")
    return page


def read_out(out: str | Path) -> Path:
    """Where the page goes. It is checked now, so that no study is played in vain."""
    with writing(out):
        return _check(out, ())


def write(page: Path, html: str, files: Mapping[str, bytes]) -> None:
    """Replace an earlier report whole, so that none of its charts outlives it."""
    folder = folder_of(page)
    with writing(page):
        _check(page, files)
        folder.mkdir(parents=True, exist_ok=True)
        earlier = _ours(folder)
        for stale in [each for each in folder.iterdir() if each.name in earlier]:
            stale.unlink()
        (folder / LISTING).write_text("\n".join(files) + "\n", "utf-8")
        for name, contents in files.items():
            (folder / name).write_bytes(contents)
        page.write_text(html, "utf-8", "replace")
