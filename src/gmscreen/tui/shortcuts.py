"""The keys that move about the screens. Those that play the game are declared with their verbs."""

from gmscreen.play.verb import (
    ADVENTURE,
    CHARACTER,
    COMBAT,
    DOWNTIME,
    EVERYWHERE,
    PARTY,
    SCREENS,
    Key,
)
from gmscreen.store import layout
from gmscreen.tui.keymap import MOVING_RANK, Shortcut

_LISTS = (PARTY, COMBAT, DOWNTIME)
_PAGE, _ALL_THE_WAY = 10, 10**9


def _screen(number: int, name: str) -> Shortcut:
    key = Key(str(number), name, EVERYWHERE, rank=90)
    return Shortcut(f"{name} screen", key, f"Go to {name.title()}.", f"show({name!r})")


def _move(name: str, key: str, rows: int, summary: str, *also: str) -> Shortcut:
    return Shortcut(name, Key(key, name, EVERYWHERE, MOVING_RANK), summary, f"move({rows})", also)


def _across(name: str, columns: int) -> Shortcut:
    key = Key(name, name, (CHARACTER,), MOVING_RANK)
    return Shortcut(name, key, f"One column to the {name}.", f"move_across({columns})")


def _shift(key: str, way: str) -> Shortcut:
    name, summary = (
        f"move {way}",
        f"Move the selected one {way} the marching order, or the fight's.",
    )
    return Shortcut(name, Key(key, name, (PARTY, COMBAT), rank=60), summary, f"shift({way!r})")


def _browse(name: str, key: str, label: str, summary: str, action: str, *also: str) -> Shortcut:
    return Shortcut(name, Key(key, label, (ADVENTURE,), rank=30), summary, action, also)


SHORTCUTS = (
    _browse(
        "follow link", "l", "link", "Look at a page that this links to, or that names it.", "links"
    ),
    _browse("back", "backspace", "back", "Look again at the page before the last link.", "back"),
    _browse(
        "back to the party", ".", "party", "Look at the room where the party is.", "to_the_party"
    ),
    _browse(
        "read on", " ", "read on", "Scroll the text on, and from its end to its start.", "read_on"
    ),
    _browse("text down", "pagedown", "text down", "Scroll the text on.", "turn_page(1)", "]"),
    _browse("text up", "pageup", "text up", "Scroll the text back.", "turn_page(-1)", "["),
    _browse("unfold", "right", "unfold", "List the rooms of the selected place.", "unfold"),
    _browse("fold", "left", "fold", "Put its rooms away.", "fold"),
    _browse(
        "next heading", "tab", "next kind", "On to the people, the threats and so on.", "leaf(1)"
    ),
    _browse("last heading", "shift+tab", "last", "Back to the heading before.", "leaf(-1)"),
    Shortcut(
        "open",
        Key("enter", "open", EVERYWHERE, rank=25),
        "Open the selected sheet, set the value, offer the fight, or take the party to the room.",
        "open",
    ),
    Shortcut(
        "explain", Key("w", "why", (CHARACTER,), rank=1), "Explain the selected number.", "explain"
    ),
    Shortcut(
        "pick",
        Key("p", "pick", (COMBAT,), rank=2),
        "Pick one of the selected one's attacks, abilities and spells by its number.",
        "pick",
    ),
    Shortcut(
        "read notes",
        Key("i", "read notes", (CHARACTER,), rank=56),
        "Read all the notes and warnings on this sheet.",
        "read_notes",
    ),
    Shortcut(
        "edit notes",
        Key("ctrl+n", "edit notes", EVERYWHERE, rank=56),
        "Edit the notes on the selected one, or the room's text, over as many lines as you like.",
        "edit_notes",
    ),
    Shortcut(
        "next sheet",
        Key("tab", "next", (CHARACTER,), rank=2),
        "The next one's sheet.",
        "leaf(1)",
        also=("]",),
    ),
    Shortcut(
        "last sheet",
        Key("shift+tab", "back", (CHARACTER,), rank=56),
        "The sheet before this one.",
        "leaf(-1)",
        also=("[",),
    ),
    Shortcut(
        "edit",
        Key("o", "edit file", EVERYWHERE, rank=57),
        "Open the file behind the selection in $EDITOR.",
        "edit_file",
    ),
    Shortcut(
        "mark",
        Key(" ", "mark", _LISTS, rank=58),
        "Mark the row. Damage, healing, effects and spells then fall on all that are marked.",
        "mark",
    ),
    Shortcut(
        "mark all",
        Key("*", "mark all", _LISTS, rank=58),
        "Mark every row that the filter shows, or clear the marks.",
        "mark_all",
    ),
    Shortcut(
        "filter",
        Key("/", "filter", EVERYWHERE, rank=59),
        "Show only the rows that hold some text. On Adventure, find.",
        "filter",
    ),
    Shortcut(
        "find",
        Key("ctrl+f", "find", EVERYWHERE, rank=59),
        "Go to a page, room, threat, character, monster, table, spell, item or journal line.",
        "find",
    ),
    _shift("K", "up"),
    _shift("J", "down"),
    Shortcut(
        "clear",
        Key("escape", "clear", EVERYWHERE, rank=61),
        "Stop a forecast, or clear the marks and the filter.",
        "clear",
        also=("backspace",),
    ),
    Shortcut(
        "overrule",
        Key("ctrl+o", "overrule", EVERYWHERE, rank=62),
        "Do what the rules have just refused. The journal says so.",
        "overrule",
    ),
    Shortcut(
        "house rules",
        Key("ctrl+e", "house rules", EVERYWHERE, rank=62),
        "Open house-rules.toml in $EDITOR.",
        f"edit_file({layout.HOUSE_RULES!r})",
    ),
    Shortcut(
        "last report",
        Key("y", "last report", EVERYWHERE, rank=62),
        "Read the last answer again.",
        "last_report",
    ),
    Shortcut(
        "serve",
        Key("#", "players' page", EVERYWHERE, rank=62),
        "Serve the players' web page, and show its links with their QR codes.",
        "serve",
    ),
    Shortcut(
        "command",
        Key(":", "command", EVERYWHERE, rank=80),
        "Type any command, as in the shell.",
        "command_line",
    ),
    Shortcut(
        "palette",
        Key("ctrl+p", "palette", EVERYWHERE, rank=80),
        "Search everything that can be done.",
        "palette",
    ),
    Shortcut(
        "help", Key("?", "help", EVERYWHERE, rank=80), "List the keys of this screen.", "help"
    ),
    Shortcut(
        "quit",
        Key("q", "quit", EVERYWHERE, rank=81),
        "Leave at once. Everything is already saved.",
        "quit",
        also=("ctrl+q",),
    ),
    *(_screen(number, name) for number, name in enumerate(SCREENS, 1)),
    _move("down", "j", 1, "The next row.", "down"),
    _move("up", "k", -1, "The row before.", "up"),
    _across("left", -1),
    _across("right", 1),
    _move("page down", "pagedown", _PAGE, "Ten rows on."),
    _move("page up", "pageup", -_PAGE, "Ten rows back."),
    _move("first", "home", -_ALL_THE_WAY, "The first row."),
    _move("last", "end", _ALL_THE_WAY, "The last row."),
)
