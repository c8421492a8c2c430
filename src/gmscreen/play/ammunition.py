"""Shots are counted only for those who keep their ammunition on the sheet."""

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.play.items import item_name
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name
from gmscreen.play.sheet import Weaponry


def loaded(scene: AnyScene, who: str, weapon: Weaponry) -> Weaponry:
    """The weapon as it is for the next shot, which may come from another line than the last."""
    weapon = scene.sheet(who).attacks[weapon.id]
    ammo = scene.characters[who].gear[weapon.ammo]
    if not ammo.count:
        name = item_name(scene.rules, weapon.ammo, ammo)
        scene.forbid(f"{scene.name(who)} is out of {name}.", "Choose another weapon")
    return weapon


def spend(scene: AnyScene, who: str, weapon: Weaponry) -> bool:
    """Takes one shot off the sheet. Returns False if that was the last.

    The last line stays, at 0, or else the bow would shoot for nothing from then on.
    """
    left = scene.characters[who].gear[weapon.ammo].count
    if not left or not scene.system.uses_up(scene, who, weapon.ammo):
        return True
    gear = scene.characters[who].gear
    ammo = gear[weapon.ammo]
    gear = {**gear, weapon.ammo: replace(ammo, count=ammo.count - 1)}
    scene.edit(who, gear=gear)
    if ammo.count > 1:
        return True
    attacks = scene.sheet(who).attacks
    following = attacks[weapon.id].ammo if weapon.id in attacks else ""
    more = bool(following and gear[following].count)
    if more or not following:
        scene.edit(who, gear=without(gear, weapon.ammo))
    usual = next(iter(attacks.values()), None)
    instead = item_name(scene.rules, following, gear[following]) if more else usual and usual.name
    scene.tell(
        Kind.GEAR,
        Name(who),
        f" is out of {item_name(scene.rules, weapon.ammo, ammo)}",
        f", and turns to {instead}." if instead and instead != weapon.name else ".",
    )
    return more
