"""Overruling a sheet, and keeping notes on it."""

import re
from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.coins import read
from gmscreen.model.events import Kind
from gmscreen.play import choices
from gmscreen.play.choices import Who
from gmscreen.play.on_paper import set_maximum
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, Action, Arg, Choice, Draft, Key, Role
from gmscreen.play.who import find
from gmscreen.words import (
    MAX_NUMBER,
    clip,
    one_line,
    plain,
    proper_name,
    snake,
    split_pairs,
    suggest,
    whole_number,
    yes_or_no,
)

MAX_NOTES = 100_000
_FREE_TEXT = ("name", "notes", "player")


def settable(scene: AnyScene, who: str) -> list[str]:
    pools = list(scene.sheet(who).pools)
    if who in scene.foes:
        maxima = (f"max_{snake(pool)}" for pool in pools)
        return [*pools, *maxima, "name", "notes", "ac", "temp", "dead"]
    own = scene.system.settable(scene.characters[who])
    maximums = [key for key in _maximums(scene, who) if key not in own]
    return [*pools, *own, *maximums, *_FREE_TEXT, "xp", "coin", "temp", "dead"]


def _maximums(scene: AnyScene, who: str) -> dict[str, str]:
    """The pool of each maximum that is a character's own, and doesn't follow from the party."""
    pools = scene.sheet(who).pools
    return {pools[pool].id: pool for pool in pools if pool not in scene.system.party_pools}


def _keys(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(f"{key}=") for key in settable(scene, choices.subject(scene, draft))]


class Set(Action, frozen=True, kw_only=True):
    """Set scores, pools, a name or notes, whatever the rules say."""

    verb = "set"

    who: Who
    changes: Annotated[tuple[str, ...], Arg("Such as hp=3 wis=12.", "KEY=VALUE", _keys)]

    def apply(self, scene: AnyScene) -> None:
        who = find(scene, self.who)
        name, before = scene.name(who), scene.states(who)
        told = []
        pools = {snake(pool) for pool in scene.sheet(who).pools}
        # Pools go last, so that a score which moves a maximum doesn't disturb them.
        for typed, text in sorted(self.pairs().items(), key=lambda pair: snake(pair[0]) in pools):
            keys = {snake(key): key for key in settable(scene, who)}
            if snake(typed) not in keys:
                raise Refusal(
                    f"{name} has no '{clip(typed)}' to set. {suggest(typed, keys)}", about=typed
                )
            _set(scene, who, key := keys[snake(typed)], text)
            told.append("notes" if key == "notes" else f"{key} = {plain(text)}")
        news = scene.take_stock(who, before)
        sets = f"The GM sets {name}'s {', '.join(told)}."
        scene.tell(Kind.EDIT, sets, news, about=[who], secret=who in scene.foes)

    def rejoined(self) -> list[str]:
        """`coin=3gp 5cp` is one change, though it comes as two words."""
        changes: list[str] = []
        for word in self.changes:
            if changes and "=" not in word and changes[-1].casefold().startswith("coin="):
                changes[-1] += f" {word}"
            else:
                changes.append(word)
        return changes

    def pairs(self) -> dict[str, str]:
        pairs = {}
        for change in self.rejoined():
            key, equals, text = change.partition("=")
            if equals and (snake(key) in _FREE_TEXT or not re.search(r",[^,]*=", text)):
                pairs[key] = text
            else:
                pairs |= split_pairs([change])
        return pairs


def _set(scene: AnyScene, who: str, key: str, text: str) -> None:
    creature, sheet = scene.get(who), scene.sheet(who)
    if key in sheet.pools:
        scene.set_pool(who, key, whole_number(text, key))
        if key in _vital_pools(scene, who):
            # If the new number is still deadly, the death is recorded again.
            scene.edit(who, dead=False)
    elif key == "temp":
        scene.edit(who, temp=max(0, whole_number(text, key)))
    elif key == "name":
        scene.edit(who, name=proper_name(text))
    elif key == "notes":
        scene.edit(who, notes=as_notes(text))
    elif key == "player":
        scene.edit(who, player=plain(text))
    elif key == "dead":
        scene.edit(who, dead=yes_or_no(text, key))
        for pool in reversed(sheet.pools):
            if scene.is_dead(who) and not scene.get(who).dead and pool in _vital_pools(scene, who):
                scene.set_pool(who, pool, max(1, scene.pool(who, pool)))
    elif key == "coin":
        scene.edit(who, coin=read(scene.settings.coins, text))
    elif key == "xp" or (who in scene.foes and key == "ac"):
        scene.edit(who, **{key: whole_number(text, key)})
    elif foe := scene.foes.get(who):
        pool = next(pool for pool in scene.sheet(who).pools if key == f"max_{snake(pool)}")
        scene.put(who, replace(foe, max={**foe.max, pool: whole_number(text, key)}))
    elif key in scene.system.settable(creature):
        scene.put(who, scene.system.set_value(creature, key, text))
    else:
        set_maximum(scene, who, _maximums(scene, who)[key], whole_number(text, key))
    scene.refit_pools(who, sheet)


def _vital_pools(scene: AnyScene, who: str) -> list[str]:
    """Those whose loss, by itself, puts someone out of action."""
    creature, sheet = scene.get(who), scene.sheet(who)
    emptied = {pool: replace(creature, pools={pool: -MAX_NUMBER}) for pool in sheet.pools}
    return [
        pool
        for pool, drained in emptied.items()
        if any(status.out for status in scene.system.states(drained, sheet))
    ]


def as_notes(text: str) -> str:
    if len(text) > MAX_NOTES:
        raise Refusal(f"Notes can have {MAX_NOTES:,} characters at most. Move some elsewhere.")
    return "\n".join(map(plain, text.split("\n")))


class Jot(Action, frozen=True, kw_only=True):
    """Add a line to the GM's notes on someone."""

    verb = "jot"
    key = Key("n", "note", (CHARACTER,), rank=20)

    who: Who
    text: Annotated[str, Arg("The line.", "TEXT", rest=True, role=Role.PROSE)]

    def apply(self, scene: AnyScene) -> None:
        who, line = find(scene, self.who), one_line(self.text, "A note")
        scene.edit(who, notes=as_notes(f"{scene.get(who).notes.rstrip()}\n{line}".lstrip()))
        scene.tell(Kind.NOTE, "Note on ", Name(who), f": {line}", secret=True)
