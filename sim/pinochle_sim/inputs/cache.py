"""The user's cache folder. What is in it gets run or believed, so it must be the user's alone."""

import os
import stat
import sys
from functools import cache
from pathlib import Path

import platformdirs

from pinochle_sim.inputs.files import path_of


def cache_folder(name: str) -> Path | None:
    """A folder of this name in the cache, made if need be.

    It is None if it cannot be made, or if others can write to it. The user is then told, once.
    """
    root = path_of(os.environ.get("PINOCHLE_CACHE") or platformdirs.user_cache_dir("pinochle-lab"))
    try:
        for folder in (root, root / name):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            if others_can_write(folder):
                report_unusable(folder, "others can write to it")
                return None
    except OSError as error:
        report_unusable(root, error.strerror)
        return None
    return root / name


def others_can_write(path: Path) -> bool:
    """Whether anyone but this user and the administrator can change a file or a folder."""
    if sys.platform == "win32":  # its modes say nothing, and each user's folders are private
        return False
    status = path.stat()
    return bool(
        status.st_uid not in (0, os.geteuid())
        or status.st_mode & stat.S_IWOTH
        or (status.st_mode & stat.S_IWGRP and not _is_own_group(status.st_gid))
    )


def _is_own_group(number: int) -> bool:
    """Many systems give each user a group of one, and let that group write to every new file."""
    import grp
    import pwd

    try:
        user, group = pwd.getpwuid(os.geteuid()).pw_name, grp.getgrgid(number)
    except KeyError:
        return False
    return group.gr_name == user and {*group.gr_mem} <= {user}


def report_unusable(folder: Path, cause: str | None) -> None:
    """Tell the user, once, that nothing can be kept in this folder."""
    say_once(
        f"The cache in {folder} is not used ({cause}), so every run starts slowly. "
        "Set PINOCHLE_CACHE to a folder that you alone can write to."
    )


@cache
def say_once(news: str) -> None:
    """Print a line on standard error, if there is one, unless it has been printed before."""
    if sys.stderr:
        print(news, file=sys.stderr, flush=True)
