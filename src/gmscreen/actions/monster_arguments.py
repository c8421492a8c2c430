"""A monster's name, count and numbers, as they are typed for a fight or an encounter."""

from collections.abc import Mapping
from typing import Annotated

from gmscreen.actions import bestiary
from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Refusal
from gmscreen.model.fights import Group
from gmscreen.model.record import Amount
from gmscreen.play.ambiguous_dice import as_a_sum
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    Arg,
    Opt,
    Role,
)
from gmscreen.words import (
    fresh_id,
    id_named,
    pick,
    proper_name,
    same_name,
)

MonsterName = Annotated[
    str, Arg("From the bestiary, or made up.", "NAME", bestiary.monsters, rest=True)
]
HowMany = Annotated[str, Opt("How many: a number, or dice such as 2d4.", "N", role=Role.DICE)]
HitPoints = Annotated[
    str | None, Opt("Hit points: a number, or dice rolled for each.", "H", role=Role.DICE)
]
Defence = Annotated[int | None, Opt("Armour class, or the game's like of it.", "A")]
Hidden = Annotated[bool, Opt("Keep it from the players' view.")]


def identify(
    scene: AnyScene, typed: str, *, made_up: bool, groups: Mapping[str, Group] | None = None
) -> str:
    """A monster's kind, old or new. `groups` are those of the encounter that it is for."""
    here = scene.fight.monsters if scene.fight else {}
    own = {kind: group.name or kind for kind, group in (groups or {}).items()}
    own |= {kind: monster.name or kind for kind, monster in here.items()}
    own = {kind: name for kind, name in own.items() if kind in here or made_up}
    # A table says "7 giant rats".
    for name in (typed,) if made_up else (typed, typed.casefold().removesuffix("s")):
        namesakes = [kind for kind in own if same_name(name, own[kind])]
        listed = [kind for kind in (*scene.rules.monsters, *own) if kind == name]
        listed += [kind for kind in scene.rules.monsters if same_name(name, kind)]
        if kind := "".join(namesakes[:1]) or id_named(name, scene.bestiary) or "".join(listed[:1]):
            return kind
    known = {kind: own.get(kind, kind) for kind in (*bestiary.kinds(scene), *own)}
    if not made_up:
        try:
            return pick(typed, known, "monster")
        except Refusal as refusal:
            if not scene.force:
                raise Refusal(
                    f"{refusal} To make one up, add --hp.", overrulable=True, about=typed
                ) from None
    return fresh_id(proper_name(typed), known)


def hit_points(typed: str | None) -> Amount | None:
    hp = None if typed is None else as_amount(typed)
    if isinstance(hp, int) and hp < 1:
        cure = sum_warning(typed) or "Give --hp 1 or more."
        raise Refusal(f"A monster needs at least 1 hit point. {cure}", about=typed or "")
    return hp


def sum_warning(hp: str | None, damage: str | None = None) -> str:
    """A word on whatever was taken for a sum and may have been meant as dice."""
    return " ".join(
        filter(None, [as_a_sum("--hp", hp, hit_dice=True), as_a_sum("--damage", damage)])
    )
