"""Putting the party and monsters into a fight."""

from msgspec.structs import replace

from gmscreen.actions import bestiary
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Foe, Monster
from gmscreen.model.events import Kind
from gmscreen.model.fights import MAX_COMBATANTS, Fight, Group, Phased
from gmscreen.play import initiative, order, uses
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Names, gm
from gmscreen.words import (
    slug,
    title,
)


def begin(scene: AnyScene, fight: Fight, typed: dict[str, int], *, ambush: bool = False) -> None:
    """The party joins, with the initiative that was typed for each, or else rolled.

    The name of an `ambush` is the GM's, as it may tell who lies in wait.
    """
    scene.fight = replace(fight, phased=Phased()) if scene.rules.has_phases() else fight
    # Where a side goes as one, a number given for anyone stands for all.
    if typed and order.by_side(scene):
        typed = dict.fromkeys(scene.living(), max(typed.values()))
    for who in scene.living():
        initiative.join(scene, who, typed.get(who))
    name = fight.name and f": {fight.name}"
    about = [slug(fight.name)] if slug(fight.name) and not ambush else [*fight.rooms]
    scene.tell(Kind.FIGHT_START, "A fight begins", gm(name) if ambush else name, ".", about=about)


def muster(scene: AnyScene, kind: str, monster: Monster, group: Group) -> list[str]:
    """Rolls a group's count, and then each one's pools and initiative."""
    count = scene.roll(group.count).total
    if count < 0 or (count == 0 and isinstance(group.count, int)):
        raise Refusal(f"The count came to {count}. Give 1 or more.")
    if len(scene.running().initiative) + count > MAX_COMBATANTS:
        raise Refusal(f"A fight holds {MAX_COMBATANTS:,} combatants at most. Add fewer.")
    monster, name = bestiary.filled_in(scene, monster), monster.name or title(kind)
    pools = scene.system.monster_pools(
        monster if group.hp is None else replace(monster, hp=group.hp)
    )
    number, arrivals = scene.running().joined.get(kind, 0), []
    taken = {*scene.everyone(), *scene.broken, *scene.running().initiative}
    scene.edit_fight(monsters={**scene.running().monsters, kind: monster})
    for _ in range(count):
        number += 1
        alone = count == number == 1 and kind not in taken
        while not alone and f"{kind}-{number}" in taken:
            number += 1
        who = kind if alone else f"{kind}-{number}"
        rolled = {pool: max(1, scene.roll(dice).total) for pool, dice in pools.items()}
        scene.foes[who] = Foe(
            name=name if alone else f"{name} {number}",
            kind=kind,
            max=rolled,
            pools=rolled,
            ac=None if group.ac == monster.ac else group.ac,
            hidden=group.hidden,
            ally=group.ally,
        )
        initiative.join(scene, who, group.init)
        arrivals.append(who)
    scene.edit_fight(joined={**scene.running().joined, kind: number})
    if arrivals:
        joins = "joins" if count == 1 else "join"
        scene.tell(Kind.JOIN, Names(arrivals, most=6), f" {joins} the fight.")
    return arrivals


def give_hit_points(scene: AnyScene, ids: list[str], each: tuple[int, ...]) -> None:
    """Where a source lists each one's own, in place of those that were rolled."""
    if len(ids) == len(each) and "hp" not in scene.rules.from_stat_blocks.lacks:
        for who, hp in zip(ids, each, strict=True):
            pools = scene.foes[who].max | {scene.sheet(who).first_pool: max(1, hp)}
            scene.edit(who, max=pools, pools=pools)


def remind_if_first(scene: AnyScene, before: Fight, arrivals: list[str]) -> None:
    """Until a turn has been passed, a newcomer may find that it is theirs."""
    for who in () if before.turn else order.acting(scene):
        if who in arrivals:
            uses.remind(scene, who, "turn")
