"""Write a report, and never over anything but an earlier one."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from pinochle_sim.inputs.errors import PinochleError
from pinochle_sim.inputs.files import path_of

SIGNATURE = '<meta name="generator" content="Pinochle Lab report">'
LISTING = ".pinochle-report"  # the files that a report put in its folder, one to a line


def folder_of(page: Path) -> Path:
    return page.with_name(f"{page.stem}-files")


def _is_a_report(page: Path) -> bool:
    if not page.is_file():
        return False
    with page.open("rb") as file:
        return SIGNATURE.encode() in file.read(1024)


def _ours(folder: Path) -> set[str]:
    listing = folder / LISTING
    return set(listing.read_text("utf-8", "replace").split()) if listing.is_file() else set()


def _check(page: Path, names: Collection[str]) -> None:
    mend = "Choose another --out, or move it away."
    if page.exists() and not _is_a_report(page):
        raise PinochleError(f"{page} exists and is not an earlier report. {mend}")
    folder = folder_of(page)
    ours = _ours(folder)
    if folder.exists() and not (folder.is_dir() and (ours or not any(folder.iterdir()))):
        raise PinochleError(f"{folder} exists and does not hold a report's charts. {mend}")
    for name in (name for name in names if name not in ours and os.path.lexists(folder / name)):
        raise PinochleError(f"{folder / name} was not written by a report. {mend}")
    home = next(each for each in page.absolute().parents if each.exists())
    if not (home.is_dir() and os.access(home, os.W_OK)):
        raise PinochleError(f"Cannot write in {home}. Choose another --out.")


def read_out(out: str | Path) -> Path:
    """Where the page goes. It is checked now, so that no study is played in vain."""
    page = path_of(out)
    if page.suffix.lower() not in (".html", ".htm"):
        raise PinochleError(f"--out must name an HTML file such as report.html, not {str(out)!r}.")
    try:
        _check(page, ())
    except OSError as error:
        raise PinochleError(f"Cannot use {page}: {error.strerror}. Choose another --out.") from None
    return page


def write(page: Path, html: str, files: Mapping[str, bytes]) -> None:
    """Replace an earlier report whole, so that none of its charts outlives it."""
    folder = folder_of(page)
    try:
        _check(page, files)
        folder.mkdir(parents=True, exist_ok=True)
        earlier = _ours(folder)
        for stale in [each for each in folder.iterdir() if each.name in earlier]:
            stale.unlink()
        (folder / LISTING).write_text("\n".join(files) + "\n", "utf-8")
        for name, contents in files.items():
            (folder / name).write_bytes(contents)
        page.write_text(html, "utf-8", "replace")
    except OSError as error:
        raise PinochleError(
            f"Cannot write {error.filename or page}: {error.strerror}. Choose another --out."
        ) from None
