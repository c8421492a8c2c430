"""The keys that move about the screens. Those that play the game are declared with their verbs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmscreen.play.verb import CHARACTER, COMBAT, DOWNTIME, EVERYWHERE, PARTY, Key
from gmscreen.store import layout
from gmscreen.tui.bindings import MOVING_RANK, Binding
from gmscreen.tui.dialogs.command_line import CommandLine
from gmscreen.tui.dialogs.filtering import Filtering
from gmscreen.tui.dialogs.help import keys_page
from gmscreen.tui.dialogs.palette import Palette

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

_LISTS = (PARTY, COMBAT, DOWNTIME)
_PAGE, _ALL_THE_WAY = 10, 10**9


def _screen(number: int, name: str) -> Binding:
    key = Key(str(number), name, EVERYWHERE, rank=90)
    return Binding(f"{name} screen", key, f"Go to {name.title()}.", lambda desk: desk.show(name))


def _move(name: str, key: str, rows: int, summary: str, *also: str) -> Binding:
    def move(desk: Desk) -> None:
        desk.screen.move(rows)

    return Binding(name, Key(key, name, EVERYWHERE, rank=MOVING_RANK), summary, move, also=also)


def _across(name: str, columns: int) -> Binding:
    key, summary = Key(name, name, (CHARACTER,), rank=MOVING_RANK), f"One column to the {name}."
    return Binding(name, key, summary, lambda desk: desk.screen.move_across(columns))


def _shift(name: str, key: str, direction: str) -> Binding:
    summary = f"Move the selected one {direction} the marching order, or the fight's."
    return Binding(
        name,
        Key(key, name, (PARTY, COMBAT), rank=60),
        summary,
        lambda desk: desk.screen.shift(direction),
    )


SHORTCUTS = (
    Binding(
        "open",
        Key("enter", "open", EVERYWHERE, rank=25),
        "Open the selected sheet, set the selected value, or offer the selected fight.",
        lambda desk: desk.screen.enter(),
    ),
    Binding(
        "explain",
        Key("w", "why", (CHARACTER,), rank=1),
        "Explain the selected number.",
        lambda desk: desk.screen.explain(),
    ),
    Binding(
        "read notes",
        Key("i", "read notes", (CHARACTER,), rank=56),
        "Read all the notes and warnings on this sheet.",
        lambda desk: desk.screen.read_notes(),
    ),
    Binding(
        "next sheet",
        Key("tab", "next", (CHARACTER,), rank=2),
        "The next one's sheet.",
        lambda desk: desk.select_next(1),
        also=("]",),
    ),
    Binding(
        "last sheet",
        Key("shift+tab", "back", (CHARACTER,), rank=56),
        "The sheet before this one.",
        lambda desk: desk.select_next(-1),
        also=("[",),
    ),
    Binding(
        "edit",
        Key("o", "edit file", EVERYWHERE, rank=57),
        "Open the file behind the selection in $EDITOR.",
        lambda desk: desk.edit(desk.screen.file()),
    ),
    Binding(
        "mark",
        Key(" ", "mark", _LISTS, rank=58),
        "Mark the row. Damage, healing, effects and spells then fall on all that are marked.",
        lambda desk: desk.screen.mark(),
    ),
    Binding(
        "mark all",
        Key("*", "mark all", _LISTS, rank=58),
        "Mark every row that the filter shows, or clear the marks.",
        lambda desk: desk.screen.mark_all(),
    ),
    Binding(
        "filter",
        Key("/", "filter", EVERYWHERE, rank=59),
        "Show only the rows that hold some text.",
        lambda desk: desk.open(Filtering(desk)),
    ),
    _shift("move up", "K", "up"),
    _shift("move down", "J", "down"),
    Binding(
        "clear",
        Key("escape", "clear", EVERYWHERE, rank=61),
        "Stop a forecast, or clear the marks and the filter.",
        lambda desk: desk.clear(),
        also=("backspace",),
    ),
    Binding(
        "overrule",
        Key("ctrl+o", "overrule", EVERYWHERE, rank=62),
        "Do what the rules have just refused. The journal says so.",
        lambda desk: desk.runner.overrule(),
        lambda desk: "" if desk.runner.refused else "The rules have not just refused anything.",
    ),
    Binding(
        "house rules",
        Key("ctrl+e", "house rules", EVERYWHERE, rank=62),
        "Open house-rules.toml in $EDITOR.",
        lambda desk: desk.edit(layout.HOUSE_RULES),
    ),
    Binding(
        "last report",
        Key("y", "last report", EVERYWHERE, rank=62),
        "Read the last answer again.",
        lambda desk: desk.open(desk.report),
        lambda desk: "" if desk.report else "There has been no report yet.",
    ),
    Binding(
        "command",
        Key(":", "command", EVERYWHERE, rank=80),
        "Type any command, as in the shell.",
        lambda desk: desk.open(CommandLine(desk)),
    ),
    Binding(
        "palette",
        Key("ctrl+p", "palette", EVERYWHERE, rank=80),
        "Search everything that can be done.",
        lambda desk: desk.open(Palette(desk)),
    ),
    Binding(
        "help",
        Key("?", "help", EVERYWHERE, rank=80),
        "List the keys of this screen.",
        lambda desk: desk.open(keys_page(desk)),
    ),
    Binding(
        "quit",
        Key("q", "quit", EVERYWHERE, rank=81),
        "Leave at once. Everything is already saved.",
        lambda desk: desk.host.leave(),
        also=("ctrl+q",),
    ),
    *(_screen(number, name) for number, name in enumerate(EVERYWHERE, 1)),
    _move("down", "j", 1, "The next row.", "down"),
    _move("up", "k", -1, "The row before.", "up"),
    _across("left", -1),
    _across("right", 1),
    _move("page down", "pagedown", _PAGE, "Ten rows on."),
    _move("page up", "pageup", -_PAGE, "Ten rows back."),
    _move("first", "home", -_ALL_THE_WAY, "The first row."),
    _move("last", "end", _ALL_THE_WAY, "The last row."),
)
