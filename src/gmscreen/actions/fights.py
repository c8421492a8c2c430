"""Starting, pausing, resuming and ending a fight."""

from typing import Annotated, Any

from msgspec.structs import replace

from gmscreen.actions import roster
from gmscreen.actions.encounters import describe, encounters, muster_encounter
from gmscreen.actions.loot import loot_words, roll_loot
from gmscreen.actions.morale import FLEEING
from gmscreen.actions.page_monsters import Descending, Unarmoured, set_scale
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.downtime import Spoils
from gmscreen.model.events import Kind
from gmscreen.model.fights import Encounter, Fight
from gmscreen.model.time import HOUR, Moment
from gmscreen.play import condition, effects, initiative, order, over_time, spoils, uses
from gmscreen.play.order import whose_turn
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, Names, Piece, gm
from gmscreen.play.sight import foes_met
from gmscreen.play.verb import (
    COMBAT,
    Arg,
    Choice,
    Draft,
    FightAction,
    Key,
    Opt,
    PeaceAction,
    Reply,
    Role,
)
from gmscreen.play.who import find
from gmscreen.play.world import page_of
from gmscreen.words import (
    counted,
    fresh_id,
    listing,
    pick,
    split_pairs,
    title,
    whole_number,
)

RUNNING = "fights/current.toml"


def fight_data(scene: AnyScene) -> dict[str, Any]:
    fight, line = scene.running(), order.running_order(scene)
    return {
        "round": fight.round,
        "turn": order.holder(scene),
        "order": line,
        "acting": order.acting(scene),
        "initiative": {who: fight.initiative.get(who, 0) for who in line},
    }


def _outside(scene: AnyScene) -> list[str]:
    return [who for who in scene.living() if who not in scene.running().initiative]


def _how_to_join(scene: AnyScene) -> list[str]:
    if not (outside := _outside(scene)):
        return []
    names = listing(map(scene.name, outside), most=6)
    return [f"Not in the fight: {names}. `fight init {outside[0]} N` joins at initiative N."]


class Start(PeaceAction, frozen=True, kw_only=True):
    """Start a fight: a prepared encounter, the room's foes, or an empty one. The party joins."""

    verb = "fight start"
    key = Key("s", "start a fight", (COMBAT,), rank=1)

    encounter: Annotated[
        str | None,
        Arg(
            "A prepared encounter.",
            "ENCOUNTER",
            encounters,
            ask=True,
            rest=True,
            role=Role.ENCOUNTER,
        ),
    ] = None
    init: Annotated[
        str, Opt("Initiative as rolled at the table: pip=5,brann=2.", "WHO=N", many=True)
    ] = ""
    here: Annotated[bool, Opt("With the room's foes, or the wanderers who have just come.")] = False
    unarmoured: Unarmoured = None
    descending: Descending = False

    def apply(self, scene: AnyScene) -> Reply:
        if self.here and self.encounter:
            raise Misuse("--here takes the place of an encounter. Give one of them.")
        if not self.here and (self.unarmoured is not None or self.descending):
            raise Misuse("--unarmoured and --descending are for a page's stat blocks. Add --here.")
        key = pick(self.encounter, scene.encounters, "encounter") if self.encounter else ""
        encounter = scene.encounters[key] if key else Encounter()
        name = encounter.name or title(key)
        typed = {
            find(scene, who): whole_number(number, "Initiative")
            for who, number in split_pairs([self.init]).items()
        }
        if self.here:
            from gmscreen.actions import room_fights

            place = room_fights.place_meant(scene, "")
            return fight_here(scene, place, "", typed, self.unarmoured, self.descending)
        fight = Fight(
            name=name, notes=encounter.notes, round=1, xp=encounter.xp, loot=encounter.loot
        )
        ambush = any(group.hidden for group in encounter.monsters.values())
        roster.begin(scene, fight, typed, ambush=ambush)
        if key:
            muster_encounter(scene, key)
        for who in order.acting(scene):
            uses.remind(scene, who, "turn")
        return Reply([whose_turn(scene)], fight_data(scene), turn=True)

    def preview(self, scene: AnyScene) -> str:
        if self.here:
            from gmscreen.actions import room_fights

            return room_fights.preview(
                scene, room_fights.place_meant(scene, ""), "", self.unarmoured
            )
        if not self.encounter:
            return "An empty fight: add monsters once it has begun."
        return describe(scene.encounters[pick(self.encounter, scene.encounters, "encounter")])


def fight_here(
    scene: AnyScene,
    place: str,
    foes: str,
    initiatives: dict[str, int],
    unarmoured: int | None,
    descending: bool,
) -> Reply:
    from gmscreen.actions import room_fights

    if paused := room_fights.paused_at(scene, place, foes):
        if scene.fight:
            raise Refusal(f"Those foes are in the paused fight {paused}. End this one first.")
        return Resume(fight=paused).apply(scene)
    if place:
        set_scale(scene, page_of(place), unarmoured, descending)
    ids = room_fights.bring_in(scene, place, foes, initiatives)
    return Reply([whose_turn(scene)], {**fight_data(scene), "ids": ids}, turn=True)


class ShowFight(FightAction, frozen=True, kw_only=True):
    """Show the round, the order and whose turn it is."""

    verb = "fight show"

    def apply(self, scene: AnyScene) -> Reply:
        fight, acting = scene.running(), order.acting(scene)
        lines = [" · ".join(filter(None, [f"Round {fight.round}", fight.name]))]
        for who in order.running_order(scene):
            place = f"{'>' if who in acting else ' '} {fight.initiative.get(who, 0):>3}"
            facts = [condition.pools_line(scene, who), *condition.state_words(scene, who)]
            lines.append(f"{place}  {scene.name(who)} · {' · '.join(facts)}")
        return Reply([*lines, *_how_to_join(scene)], fight_data(scene))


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
        lambda effect: effect.until_acts or bool(effect.turn_of and (effect.until or 0) <= soon),
    )
    for who, effect_id, effect in scene.all_effects():
        if effect.turn_of:
            untimed = replace(effect, turn_of="", edge="start")
            effects.amend(scene, who, effect_id, untimed)


class Pause(FightAction, frozen=True, kw_only=True):
    """Put the fight aside as it stands, to resume later."""

    verb = "fight pause"
    key = Key("P", "pause", (COMBAT,))

    def apply(self, scene: AnyScene) -> Reply:
        for who in scene.marching_order():
            over_time.leave_turns(scene, who)
        fight = replace(
            scene.running(), foes=scene.foes, paused=scene.now, sitting_out=_outside(scene)
        )
        fight_id = fresh_id(fight.name or "fight", scene.paused)
        scene.paused.changes[fight_id] = fight
        scene.moves[f"fights/{fight_id}.toml"] = RUNNING
        scene.fight, scene.foes = None, {}
        paused = f"The fight is paused in round {fight.round}"
        scene.tell(Kind.FIGHT_PAUSE, paused, gm(f", as {fight_id}"), ".")
        return Reply(data={"id": fight_id}, subject=fight_id)


def _paused(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(fight_id) for fight_id in scene.paused]


class Resume(PeaceAction, frozen=True, kw_only=True):
    """Take up a paused fight where it stood. Newcomers to the party join it."""

    verb = "fight resume"
    key = Key("R", "resume", (COMBAT,), rank=2)

    fight: Annotated[
        str | None, Arg("Which, if several are paused.", "FIGHT", _paused, ask=True, rest=True)
    ] = None

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return PeaceAction.unavailable(scene) or ("" if scene.paused else "No fight is paused.")

    def apply(self, scene: AnyScene) -> Reply:
        if not self.fight and len(scene.paused) > 1:
            raise Refusal(f"Several fights are paused. Name {listing(scene.paused, 'or')}.")
        fight_id = pick(self.fight or next(iter(scene.paused)), scene.paused, "paused fight")
        fight = scene.paused[fight_id]
        if clash := [who for who in fight.foes if who in scene.characters]:
            raise Refusal(
                f"{clash[0]} is now a character's id too. Rename it in fights/{fight_id}.toml."
            )
        scene.paused.changes[fight_id] = None
        scene.moves[RUNNING] = f"fights/{fight_id}.toml"
        scene.fight, scene.foes = replace(fight, paused=None, sitting_out=None), dict(fight.foes)
        # Time stood still for the monsters.
        away = 0 if fight.paused is None else scene.now - fight.paused
        for who, effect_id, effect in scene.all_effects():
            if who in scene.foes and effect.until is not None:
                later = replace(effect, until=Moment(effect.until + away))
                effects.amend(scene, who, effect_id, later)
        for who in scene.foes if away >= scene.rules.time.night_hours * HOUR else ():
            uses.refresh(scene, who)
        scene.tell(Kind.FIGHT_RESUME, f"The fight resumes in round {fight.round}.")
        # A file without the list can't tell a newcomer from one whom the GM took out.
        if fight.sitting_out is not None:
            for who in _outside(scene):
                if who not in fight.sitting_out:
                    initiative.join(scene, who)
                    scene.tell(Kind.JOIN, Name(who), " joins the fight.")
        for who in scene.marching_order():
            over_time.rejoin_turns(scene, who)
        for advice in _how_to_join(scene):
            scene.tell(Kind.ADVICE, advice, about=_outside(scene), secret=True)
        return Reply([whose_turn(scene)], fight_data(scene), turn=True)
