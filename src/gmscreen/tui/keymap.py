"""Every key, in one record each. The footer, the help, the palette and the manual read these."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.language.catalog import Entry
from gmscreen.play.verb import ADVENTURE, EVERYWHERE, Key
from gmscreen.words import slug

# Keys of this rank only move the cursor, and are no use in the palette.
MOVING_RANK = 91
CANCEL_KEYS = ("escape", "ctrl+c", "ctrl+g")
# Keys of every screen to which Adventure gives a use of its own.
_ADVENTURES_OWN = ("backspace", "pagedown", "pageup")
_ADVENTURES_LABELS = {
    "edit notes": "edit",
    "filter": "find",
    "open": "go here",
    "page roll": "roll",
    "award spoils": "share",
}
# In config.toml, `clear` is Escape.
_OTHER_NAMES = {"clear": "clear room"}

# A key as the footer shows it, and what it does.
Hint = tuple[str, str]


class Shortcut(Struct, frozen=True):
    """`name` is what config.toml calls it. One with no key is still in the palette."""

    name: str
    key: Key
    summary: str
    # A Textual action. On a screen that hasn't got it, the key does nothing.
    action: str
    also: tuple[str, ...] = ()
    # Empty for a key that only moves about the screens.
    verb: str = ""

    @property
    def shown(self) -> str:
        return "space" if self.key.key == " " else self.key.key


def verb_shortcut(entry: Entry) -> Shortcut:
    return Shortcut(
        _OTHER_NAMES.get(entry.verb, entry.verb),
        entry.key or Key("", entry.verb, EVERYWHERE),
        entry.summary,
        f"begin({entry.verb!r})",
        verb=entry.verb,
    )


class Keymap:
    def __init__(self, shortcuts: Iterable[Shortcut], chosen: Mapping[str, str]) -> None:
        """A key that the user chose is taken from whatever had it on the same screens."""
        given = list(shortcuts)
        moved = [(chosen[slug(b.name)], b.key.works_on) for b in given if slug(b.name) in chosen]

        def keyed(shortcut: Shortcut) -> Shortcut:
            taken = {key for key, screens in moved if set(screens) & set(shortcut.key.works_on)}
            key = chosen.get(
                slug(shortcut.name), "" if shortcut.key.key in taken else shortcut.key.key
            )
            also = tuple(each for each in shortcut.also if each not in taken)
            return replace(shortcut, key=replace(shortcut.key, key=key), also=also)

        self.shortcuts = sorted(map(keyed, given), key=lambda shortcut: shortcut.key.rank)
        self._named = {shortcut.name: shortcut for shortcut in self.shortcuts}
        self._on: dict[str, list[Shortcut]] = {}
        self._pressed = {
            (screen, key): shortcut
            for shortcut in reversed(self.shortcuts)
            for screen in shortcut.key.works_on
            for key in (shortcut.key.key, *shortcut.also)
        }

    def __getitem__(self, name: str) -> Shortcut:
        return self._named[name]

    def __contains__(self, name: str) -> bool:
        return name in self._named

    def pressed(self, screen: str, key: str) -> Shortcut | None:
        return self._pressed.get((screen, key))

    def on(self, screen: str) -> list[Shortcut]:
        if screen not in self._on:
            self._on[screen] = self._working_on(screen)
        return [*self._on[screen]]

    def _working_on(self, screen: str) -> list[Shortcut]:
        here = [each for each in self.shortcuts if screen in each.key.works_on and each.key.key]
        if screen != ADVENTURE:
            return here
        return [
            replace(
                each,
                key=replace(each.key, label=_ADVENTURES_LABELS.get(each.name, each.key.label)),
                also=tuple(key for key in each.also if key not in _ADVENTURES_OWN),
            )
            for each in here
            if each.key.key not in _ADVENTURES_OWN or self.pressed(screen, each.key.key) is each
        ]

    def hint(self, name: str) -> str:
        """How to ask for something, for a sentence on the screen."""
        return (name in self._named and self[name].shown) or f":{name}"
