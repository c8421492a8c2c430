"""The templates, which are given the players' records and nothing else."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gmscreen.reports.players import PlayersView
from gmscreen.reports.players_sheet import Block
from gmscreen.web.prose import prose
from gmscreen.words import plain

# The pieces of a live page, each a macro of parts.html. Only one that has changed is sent again.
_TABLE_PARTS = ("title", "turn", "scene", "order", "shown", "explored", "story")
_SHEET_PARTS = ("vitals", "blocks", "gear")

_MOST_TILES, _LONGEST_LABEL, _LONGEST_NUMBER = 8, 12, 8


def is_tiled(block: Block) -> bool:
    """A few short numbers, as attributes and saves are, go in boxes."""
    return 1 < len(block.rows) <= _MOST_TILES and all(
        row.why
        and not row.note
        and len(row.why) == 1
        and row.why[0].label == row.label
        and max(map(len, row.label.split()), default=0) <= _LONGEST_LABEL
        and len(row.label) <= 2 * _LONGEST_LABEL
        and len(row.text) <= _LONGEST_NUMBER
        for row in block.rows
    )


def _without_controls(value: object) -> object:
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("gmscreen.web"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["prose"] = prose
    environment.tests["tiled"] = is_tiled
    return environment


@cache
def static(*names: str) -> str:
    return "".join((files("gmscreen.web") / "static" / name).read_text("utf-8") for name in names)


def parts_of(view: PlayersView, *, stale: bool) -> dict[str, Markup]:
    macros = templates().get_template("parts.html").module
    names = _TABLE_PARTS + _SHEET_PARTS * bool(view.sheet)
    parts = {name: getattr(macros, name)(view) for name in names}
    return parts | {"stale": Markup("This may not be up to date." * stale)}


def live_page(parts: dict[str, Markup]) -> str:
    return templates().get_template("live.html").render(parts=parts)
