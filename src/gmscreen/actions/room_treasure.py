"""Taking a room's treasure, once."""

import re
from typing import Annotated

from gmscreen.actions.exploring import SelectedPlace
from gmscreen.actions.loot import add_to_spoils
from gmscreen.errors import Refusal
from gmscreen.model.coins import Coins, exact, fraction
from gmscreen.model.events import Kind
from gmscreen.play import coin, room_contents, spoils
from gmscreen.play.places import change_state, find_place, state_of
from gmscreen.play.room_contents import treasure_left
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import ADVENTURE, Action, Choice, Draft, Key, Opt, Reply
from gmscreen.words import clip, listing, split_list

_ALL = "all"
_UNCOUNTED = "How many is not written, so it is one. `spoils add` adds more."
_METALS = {"cp": "copper", "sp": "silver", "ep": "electrum", "gp": "gold", "pp": "platinum"}
_SPELT_OUT = re.compile(
    rf"(?<=\d) ?({'|'.join(_METALS.values())})(?: (?:piece|coin)s?\b|(?= ?(?:$|\)|each|in all)))",
    re.I,
)


def module_coins(scene: AnyScene) -> tuple[Coins, Coins]:
    """The campaign's coins with those of modules added, and the ones whose worth is assumed.

    A coin that the campaign lacks keeps its usual rate against the nearest that it has.
    """
    own, usual = scene.settings.coins, scene.rules.from_stat_blocks.coins
    known = {
        short: own[name]
        for short in usual
        for name in (_METALS.get(short, short), short)
        if own.get(name)
    }
    assumed = {}
    for short in (each for each in usual if each not in known):
        worth = fraction(usual[short])
        if near := [each for each in known if usual[each]]:
            like = min(near, key=lambda each: abs(usual[each] - usual[short]))
            worth *= fraction(known[like]) / fraction(usual[like])
        assumed[short] = exact(worth)
    return {**assumed, **known, **own}, assumed


def _rates(scene: AnyScene, entries: list[str]) -> str:
    """What the GM should hear of coins that the campaign hasn't named."""
    rates = [
        f"1 {name} as {coin.spell(scene, worth)}"
        for name, worth in module_coins(scene)[1].items()
        if any(re.search(rf"(?i)\d ?{name}\b", entry) for entry in entries)
    ]
    return f"Counting {listing(rates)}. `setting coins` sets other rates." if rates else ""


def _in_short(entry: str) -> str:
    return _SPELT_OUT.sub(lambda metal: f" {metal[1][0].lower()}p", entry)


def _entries(scene: AnyScene, draft: Draft) -> list[Choice]:
    left = treasure_left(scene, find_place(scene, draft.get("place")))
    each = [Choice(str(number), clip(entry)) for number, entry in enumerate(left, 1)]
    return [Choice(_ALL), *(each if each[1:] else [])]


class Take(Action, frozen=True, kw_only=True):
    """Put a room's treasure in the spoils. Each piece can be taken once."""

    verb = "take"
    key = Key("$", "take", (ADVENTURE,), rank=7)

    place: SelectedPlace = ""
    only: Annotated[
        str, Opt("Which pieces, by number or by a word.", "WHICH", _entries, many=True, ask=True)
    ] = _ALL

    rolls = True

    def meant(self, scene: AnyScene, place: str) -> tuple[list[str], list[str]]:
        """What is taken, and what stays."""
        left, label = treasure_left(scene, place), scene.world.label(place)
        if not left and state_of(scene, place).taken:
            cure = f"`restock {place}` puts it back, and `spoils add` adds anything."
            raise Refusal(f"The treasure of {label} has been taken. {cure}")
        if not left:
            cure = "Write a line such as `Treasure: 250 sp` in it, or use `spoils add`."
            raise Refusal(f"No treasure was found in {label}. {cure}")
        taken: set[int] = set()
        for word in split_list(self.only) or [_ALL]:
            found = [n for n in range(len(left)) if word.casefold() in (_ALL, str(n + 1))]
            if not word.isdecimal():
                found += [n for n, entry in enumerate(left) if word.casefold() in entry.casefold()]
            if not found:
                listed = listing((f"{n} ({clip(entry)})" for n, entry in enumerate(left, 1)), "or")
                raise Refusal(f"There is no '{clip(word)}' here. Choose {listed}.", about=word)
            taken.update(found)
        return [left[n] for n in sorted(taken)], [e for n, e in enumerate(left) if n not in taken]

    def apply(self, scene: AnyScene) -> Reply:
        place = find_place(scene, self.place)
        taken, left = self.meant(scene, place)
        entries = [_in_short(entry) for entry in taken]
        found = add_to_spoils(scene, entries, coins=module_coins(scene)[0], about=[place])
        gone = [*state_of(scene, place).carried_off, *taken] if left else []
        change_state(scene, place, taken=not left, carried_off=gone)
        data = {"id": place, "taken": taken, "left": left, **spoils.as_data(found)}
        if rates := _rates(scene, entries):
            scene.tell(Kind.ADVICE, rates, secret=True)
        return Reply(data=data)

    def preview(self, scene: AnyScene) -> str:
        place = find_place(scene, self.place)
        taken, left = self.meant(scene, place)
        guarded = room_contents.unfought(scene, place) or state_of(scene, place).survivors
        # With no dice, the preview goes on to show the whole outcome, and the rates with it.
        rolled = any(re.search(r"(?i)(?<![a-z])d[\d%]|\{", entry) for entry in taken)
        said = [
            f"Read as: {'; '.join(taken)}.",
            _UNCOUNTED * any(re.fullmatch(r"(?!d\d)\D.* each", entry) for entry in taken),
            f"Left: {'; '.join(left)}." * bool(left),
            _rates(scene, [_in_short(entry) for entry in taken]) * rolled,
            "Its foes are still there." * bool(guarded and not scene.fight),
        ]
        return " ".join(filter(None, said))
