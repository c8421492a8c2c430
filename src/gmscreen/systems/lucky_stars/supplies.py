"""Supply dice, for ammunition and kits."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.dice.notation import die_of
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.choices import WhoOfParty, member
from gmscreen.play.gear import with_more
from gmscreen.play.holders import find_item, set_gear
from gmscreen.play.items import entry_of, filled_in, item_name
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, rolled
from gmscreen.play.verb import CHARACTER, PARTY, Action, Arg, Choice, Draft, Key, Opt
from gmscreen.play.who import find_character
from gmscreen.systems.lucky_stars.rules import LuckyScene, lacking
from gmscreen.words import listing


def _set_die(scene: LuckyScene, who: str, item_id: str, sides: int) -> None:
    gear = scene.characters[who].gear
    scene.edit(who, gear={**gear, item_id: replace(gear[item_id], supply=sides)})


def runs_out(scene: LuckyScene, who: str, item_id: str) -> bool:
    """Rolls after a use. What has no supply die is gone at once, as a single shot is."""
    rules, item = scene.rules, scene.characters[who].gear[item_id]
    if not rules.supply or not (die := min(filled_in(rules, item_id, item).supply, 100)):
        return True
    face, name = scene.roll(die_of(die)).total, item_name(rules, item_id, item)
    roll = rolled(f"d{die} {face}")
    if face > rules.supply.shrinks_on:
        scene.tell(Kind.GEAR, Name(who), f"'s supply of {name} holds", roll, ".", secret=True)
        return False
    smaller, entry = rules.supply.after(die), entry_of(rules, item_id, item)
    # The next on the line starts full.
    full = 0 if entry and entry.supply else max(rules.supply.sides)
    _set_die(scene, who, item_id, smaller or full)
    change = f"shrinks to d{smaller}" if smaller else "is empty"
    scene.tell(Kind.GEAR, Name(who), f"'s supply of {name} {change}", roll, ".")
    return not smaller


def draw_on(scene: LuckyScene, who: str, item_id: str) -> None:
    item = scene.characters[who].gear[item_id]
    if filled_in(scene.rules, item_id, item).supply and runs_out(scene, who, item_id):
        gear = scene.characters[who].gear
        # Ammunition keeps its line, at 0, or else the gun would shoot for nothing.
        if any(each.ammo == item_id for each in scene.sheet(who).attacks.values()):
            set_gear(scene, who, {**gear, item_id: replace(gear[item_id], count=item.count - 1)})
        else:
            set_gear(scene, who, with_more(gear, item_id, item, -1))


def _supplies(scene: LuckyScene, draft: Draft) -> list[Choice]:
    gear = scene.characters[member(scene, draft)].gear
    dice = {key: filled_in(scene.rules, key, item).supply for key, item in gear.items()}
    return [Choice(key, f"d{die}") for key, die in dice.items() if die and gear[key].count]


class Supply(Action, frozen=True, kw_only=True):
    """Roll a kit's supply die after a use. Shots and `treat` roll theirs by themselves."""

    verb = "supply"
    key = Key("Q", "supply", (PARTY, CHARACTER))

    who: WhoOfParty
    item: Annotated[str, Arg("The kit or ammunition.", "ITEM", _supplies, rest=True)]
    die: Annotated[int | None, Opt("Roll nothing, and give it a die with these sides.")] = None

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.rules.supply else lacking("supply dice")

    def apply(self, scene: LuckyScene) -> None:
        who = find_character(scene, self.who)
        item_id, item = find_item(scene, who, self.item)
        name = item_name(scene.rules, item_id, item)
        sides = scene.rules.supply.sides if scene.rules.supply else []
        if self.die is not None:
            if self.die not in sides:
                raise Refusal(f"--die must be {listing(map(str, sides), 'or')}.")
            _set_die(scene, who, item_id, self.die)
            scene.tell(Kind.GEAR, Name(who), f"'s supply of {name} is d{self.die}.")
        elif not item.count:
            raise Refusal(f"{scene.name(who)} is out of {name}. Get more with `gear buy`.")
        elif not filled_in(scene.rules, item_id, item).supply:
            raise Refusal(f"{name} has no supply die. Give it one, as with --die {sides[0]}.")
        else:
            draw_on(scene, who, item_id)
