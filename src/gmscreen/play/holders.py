"""Those who hold gear: each character, and the party's stores."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Item
from gmscreen.play.gear import (
    item_name,
    with_added,
    with_more,
)
from gmscreen.play.items import modifiers, true_name
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece
from gmscreen.play.who import find_character
from gmscreen.words import matches, pick

STORES = "party"


def find_holder(scene: AnyScene, typed: str) -> str:
    return STORES if typed.casefold() == STORES else find_character(scene, typed)


def holder_name(scene: AnyScene, holder: str) -> str:
    return "The party" if holder == STORES else scene.name(holder)


def holder_piece(holder: str) -> Piece:
    return "The party" if holder == STORES else Name(holder)


def gear_of(scene: AnyScene, holder: str) -> dict[str, Item]:
    return scene.party.gear if holder == STORES else scene.characters[holder].gear


def set_gear(scene: AnyScene, holder: str, gear: dict[str, Item]) -> None:
    if holder == STORES:
        scene.party = replace(scene.party, gear=gear)
    elif any(modifiers(scene.rules, gear)) or any(modifiers(scene.rules, gear_of(scene, holder))):
        before = scene.sheet(holder)
        scene.edit(holder, gear=gear)
        scene.refit_pools(holder, before)
    else:
        scene.edit(holder, gear=gear)


def receive(scene: AnyScene, holder: str, item_id: str, item: Item, count: int) -> None:
    set_gear(scene, holder, with_added(scene.rules, gear_of(scene, holder), item_id, item, count))


def find_item(scene: AnyScene, holder: str, typed: str) -> tuple[str, Item]:
    """By the name that the players know, or else by its true one."""
    gear = gear_of(scene, holder)
    names = {key: item_name(scene.rules, key, item) for key, item in gear.items()}
    if not matches(typed, names):
        names = {key: true_name(scene.rules, key, item) for key, item in gear.items()}
    item_id = pick(typed, names, f"item of {holder_name(scene, holder)}'s called")
    return item_id, gear[item_id]


def part_with(scene: AnyScene, holder: str, typed: str, count: int) -> tuple[str, Item]:
    item_id, item = find_item(scene, holder, typed)
    if count > item.count:
        raise Refusal(
            f"{holder_name(scene, holder)} has only {item.count} of those. Give a lower count."
        )
    set_gear(scene, holder, with_more(gear_of(scene, holder), item_id, item, -count))
    return item_id, item
