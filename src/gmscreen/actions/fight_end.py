"""Ending a fight, and counting what was won."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import roster
from gmscreen.actions.loot import loot_words, roll_loot
from gmscreen.actions.morale import FLEEING
from gmscreen.errors import Misuse
from gmscreen.model.downtime import Spoils
from gmscreen.model.events import Kind
from gmscreen.model.fights import Fight
from gmscreen.play import effects, over_time, spoils, surprise
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Names, Piece, gm
from gmscreen.play.sight import foes_met
from gmscreen.play.verb import (
    COMBAT,
    FightAction,
    Key,
    Opt,
    Reply,
)
from gmscreen.words import (
    counted,
    listing,
)


class End(FightAction, frozen=True, kw_only=True):
    """End the fight. The XP and loot of the fallen wait for `award spoils`.

    So do the encounter's own, if every foe is down, fleeing or removed.
    """

    verb = "fight end"
    key = Key("F", "finish", (COMBAT,), rank=9)

    no_spoils: Annotated[bool, Opt("The party wins nothing, not even from the fallen.")] = False
    won: Annotated[bool, Opt("The encounter's own XP and loot are won, though foes stand.")] = False

    def apply(self, scene: AnyScene) -> Reply:
        if self.won and self.no_spoils:
            raise Misuse("--won and --no-spoils are opposites. Give one of them.")
        # One spell may fell the caster of another.
        while scene.running().casting:
            who, casting = next(iter(scene.running().casting.items()))
            scene.edit_fight(casting=without(scene.running().casting, who))
            scene.system.finish_casting(scene, who, casting)
        beaten = roster.beaten(scene)
        left = [who for who, foe in scene.foes.items() if not foe.ally and who not in beaten]
        lost = left and all(map(scene.is_down, scene.characters))
        unpaid = self.no_spoils or (lost and not self.won)
        won = not unpaid and (self.won or all(FLEEING in scene.foes[who].effects for who in left))
        fight = scene.running()
        gained = replace(roll_loot(scene, fight.loot), xp=fight.xp) if won else Spoils()
        if not unpaid:
            for who in beaten:
                roster.claim(scene, who)
            gained = spoils.joined(scene, gained, scene.running().earned)
        _tell_end(scene, beaten)
        if left:
            scene.tell(Kind.SURVIVORS, "Still standing: ", Names(left, most=6), ".", secret=True)
        if fight.rooms or fight.people:
            from gmscreen.actions.survivors import remember_fight

            remember_fight(scene, won=bool(won))
        for who in scene.marching_order():
            over_time.leave_turns(scene, who)
        scene.fight, scene.foes = None, {}
        surprise.wear_off(scene)
        _stop_timing_by_turns(scene)
        scene.system.after_fight(scene)
        scene.party = replace(scene.party, spoils=spoils.joined(scene, scene.party.spoils, gained))
        if gained != Spoils():
            # The sum may count foes who were never seen. The players hear of it when it is awarded.
            due = spoils.in_words(scene, scene.party.spoils)
            scene.tell(Kind.SPOILS, f"Spoils to award: {due}.", secret=True)
        data = {"rounds": fight.round, **spoils.as_data(gained), "won": won}
        return Reply([] if won or self.no_spoils else _withheld(scene, fight), data)


def _withheld(scene: AnyScene, fight: Fight) -> list[str]:
    own = [f"{fight.xp:,} XP"] * bool(fight.xp) + loot_words(scene, fight.loot)
    cure = "If the party won it, `undo` and `fight end --won`."
    return [f"Not won, as foes stand: the encounter's {listing(own)}. {cure}"] * bool(own)


def _tell_end(scene: AnyScene, beaten: list[str]) -> None:
    seen = [who for who in beaten if not scene.foes[who].hidden]
    met = listing(foes_met(scene.running(), scene.foes), most=6)
    told: list[Piece] = [f"The fight{met and f' with {met}'} ends in round {scene.running().round}"]
    told.append(f", with {counted(len(seen), 'foe')} beaten." if seen else ".")
    if unseen := [who for who in beaten if scene.foes[who].hidden]:
        told.append(gm(" Beaten unseen: ", Names(unseen, most=6), "."))
    fallen = [who for who in scene.marching_order() if scene.is_down(who)]
    dead = [who for who in fallen if scene.is_dead(who)]
    for label, some in (("Down", [who for who in fallen if who not in dead]), ("Dead", dead)):
        told += [f" {label}: ", Names(some), "."] if some else []
    scene.tell(Kind.FIGHT_END, *told, about=[*seen, *scene.running().rooms])


def _stop_timing_by_turns(scene: AnyScene) -> None:
    """What would have ended within a round ends now; the rest runs on by the clock."""
    soon = scene.now + scene.rules.time.round_seconds
    effects.end_where(
        scene,
        lambda effect: (
            effect.until_acts
            or bool((effect.turn_of or effect.phase) and (effect.until or 0) <= soon)
        ),
    )
    for who, effect_id, effect in scene.all_effects():
        if effect.turn_of or effect.phase:
            untimed = replace(effect, turn_of="", edge="start", phase=0)
            effects.amend(scene, who, effect_id, untimed)
