"""Keys that format 1 didn't read at first, so that a GM may have used them for something else."""

from functools import cache
from pathlib import Path

import tomli


@cache
def later_keys(record: type) -> frozenset[str]:
    """Of an outside game's record, only those that it has from one of ours."""
    for kind in record.__mro__:
        if first := first_keys().get(package_of(kind), {}).get(kind.__name__):
            return frozenset(getattr(kind, "__struct_encode_fields__", ())) - set(first.split())
    return frozenset()


def package_of(kind: type) -> str:
    return kind.__module__.replace(".systems.", ".").removeprefix("gmscreen.").partition(".")[0]


@cache
def first_keys() -> dict[str, dict[str, str]]:
    return tomli.loads(Path(__file__).with_name("first_keys.toml").read_text("utf-8"))
