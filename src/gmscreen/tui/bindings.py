"""Every key, in one record each. The footer, the help, the palette and the manual read these."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.play.verb import EVERYWHERE, Key, Verb, summary_of
from gmscreen.words import slug

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

# Keys of this rank only move the cursor, and are no use in the palette.
MOVING_RANK = 91


class Binding(Struct, frozen=True):
    """`name` is what config.toml calls it. One with no key is still in the palette."""

    name: str
    key: Key
    summary: str
    act: Callable[[Desk], None]
    unavailable: Callable[[Desk], str] = lambda desk: ""
    also: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        return "space" if self.key.key == " " else self.key.key


def verb_binding(verb: type[Verb]) -> Binding:
    return Binding(
        verb.verb,
        verb.key or Key("", verb.verb, EVERYWHERE),
        summary_of(verb),
        lambda desk: desk.begin(verb),
        lambda desk: verb.unavailable(desk.scene),
    )


class Keymap:
    def __init__(self, bindings: Iterable[Binding], chosen: Mapping[str, str]) -> None:
        """A key that the user chose is taken from whatever had it on the same screens."""
        given = list(bindings)
        moved = [(chosen[slug(b.name)], b.key.screens) for b in given if slug(b.name) in chosen]

        def keyed(binding: Binding) -> Binding:
            taken = {key for key, screens in moved if set(screens) & set(binding.key.screens)}
            key = chosen.get(
                slug(binding.name), "" if binding.key.key in taken else binding.key.key
            )
            also = tuple(each for each in binding.also if each not in taken)
            return replace(binding, key=replace(binding.key, key=key), also=also)

        self.bindings = sorted(map(keyed, given), key=lambda binding: binding.key.rank)
        self._named = {binding.name: binding for binding in self.bindings}
        self._pressed = {
            (screen, key): binding
            for binding in reversed(self.bindings)
            for screen in binding.key.screens
            for key in (binding.key.key, *binding.also)
        }

    def __getitem__(self, name: str) -> Binding:
        return self._named[name]

    def pressed(self, screen: str, key: str) -> Binding | None:
        return self._pressed.get((screen, key))

    def on(self, screen: str) -> list[Binding]:
        return [each for each in self.bindings if screen in each.key.screens and each.key.key]

    def hint(self, name: str) -> str:
        """How to ask for something, for a sentence on the screen."""
        return self[name].shown or f":{name}"
