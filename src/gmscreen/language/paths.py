"""Completion of the names of files and folders."""

import os
from itertools import islice

from gmscreen.play.verb import Choice
from gmscreen.words import natural

# It is done at each key, and a folder may hold anything.
_MOST_LOOKED_AT = 5000


def paths_from(typed: str) -> list[Choice]:
    """A folder ends in a slash. What is hidden is offered only once its dot is typed."""
    folder, slash, start = typed.rpartition("/")
    try:
        with os.scandir(os.path.expanduser(folder + slash) or ".") as entries:  # noqa: PTH111
            names = [
                each.name + "/" * each.is_dir()
                for each in islice(entries, _MOST_LOOKED_AT)
                if each.name.casefold().startswith(start.casefold())
                and each.name.isprintable()
                and (start or each.name[0] != ".")
            ]
    except (OSError, ValueError):
        return []
    return [Choice(folder + slash + name, usual=False) for name in sorted(names, key=natural)]


def is_one_path(typed: str) -> bool:
    """So that a name with spaces needs no quotes in a prompt."""
    return os.path.exists(os.path.expanduser(typed))  # noqa: PTH110, PTH111
