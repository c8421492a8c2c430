"""Taking someone out of a fight, or out of the players' sight."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import page_monsters
from gmscreen.actions.loot import roll_loot
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.events import Kind
from gmscreen.play import order, spoils, turns
from gmscreen.play.choices import Whom
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name
from gmscreen.play.verb import (
    COMBAT,
    FightAction,
    Key,
    Opt,
    Reply,
)
from gmscreen.play.who import find_many
from gmscreen.words import (
    listing,
)


def in_fight(scene: AnyScene, typed: str) -> list[str]:
    named, line = find_many(scene, typed), set(order.running_order(scene))
    if not (here := [who for who in named if who in line]):
        raise Refusal(f"{scene.name(named[0])} is not in the fight. Join it with `fight init`.")
    return here


class Remove(FightAction, frozen=True, kw_only=True):
    """Take someone out of the fight. A monster that has fallen still counts for XP and loot."""

    verb = "fight remove"
    key = Key("X", "remove", (COMBAT,))

    who: Whom

    def apply(self, scene: AnyScene) -> Reply:
        turn, fallen = order.holder(scene), set(beaten(scene))
        # The turn's holder goes last, so that the turn never lands on another who is leaving.
        for who in sorted(in_fight(scene, self.who), key=lambda who: who == turn):
            scene.tell(Kind.LEAVE, Name(who), " leaves the fight.")
            if who in fallen:
                claim(scene, who)
            if page := scene.running().people.get(who):
                page_monsters.remember_person(scene, who, page)
                scene.edit_fight(people=without(scene.running().people, who))
            turns.leave(scene, who)
        return Reply([order.whose_turn(scene)] * (order.holder(scene) != turn), turn=True)


def beaten(scene: AnyScene) -> list[str]:
    return [who for who, foe in scene.foes.items() if not foe.ally and scene.is_down(who)]


def claim(scene: AnyScene, who: str) -> None:
    """Adds a beaten monster's XP and loot to what the fight has earned."""
    earned, monster = scene.running().earned, scene.monster(who)
    carried = replace(roll_loot(scene, monster.loot), xp=monster.xp)
    scene.edit_fight(earned=spoils.joined(scene, earned, carried))


class Hide(FightAction, frozen=True, kw_only=True):
    """Hide monsters from the players' view, or reveal those that are hidden."""

    verb = "fight hide"
    key = Key("H", "hide or reveal", (COMBAT,))

    who: Whom
    on: Annotated[bool, Opt("Only hide: the hidden stay so.")] = False
    off: Annotated[bool, Opt("Only reveal: those in sight stay so.")] = False

    def apply(self, scene: AnyScene) -> Reply:
        if self.on and self.off:
            raise Misuse("--on and --off are opposites. Give one of them.")
        named, unchanged = find_many(scene, self.who), []
        for who in named:
            if who not in scene.foes:
                raise Refusal(f"{scene.name(who)} is one of the party. Only monsters can hide.")
            if self.on if scene.foes[who].hidden else self.off:
                unchanged.append(scene.name(who))
                continue
            scene.edit(who, hidden=not scene.foes[who].hidden)
            if scene.foes[who].hidden:
                scene.tell(Kind.HIDE, Name(who), " hides.")
            else:
                scene.tell(Kind.REVEAL, Name(who), " appears.")
        already = f"Already {'hidden' if self.on else 'in sight'}: {listing(unchanged, most=6)}."
        hidden = {who: scene.foes[who].hidden for who in named}
        return Reply([already] if unchanged else [], {"hidden": hidden})
