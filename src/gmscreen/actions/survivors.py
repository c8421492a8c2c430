"""What rooms and people remember of a fight that has ended."""

from msgspec.structs import replace

from gmscreen.actions.morale import FLEEING
from gmscreen.actions.page_monsters import remember_person
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Foe
from gmscreen.model.events import Kind
from gmscreen.model.fights import SURVIVORS, Encounter
from gmscreen.play import room_contents
from gmscreen.play.places import change_state, state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of
from gmscreen.words import counted, numbered


def remember_fight(scene: AnyScene, *, won: bool) -> None:
    """Call it while the foes are still in the scene. `won` is whether its own prize was."""
    fight = scene.running()
    for who, page in fight.people.items():
        if who in scene.foes:
            remember_person(scene, who, page)
    first = next(iter(fight.rooms), "")
    prize = (
        Encounter(xp=fight.xp, loot=fight.loot) if not won and (fight.xp or fight.loot) else None
    )
    for place, brought in fight.rooms.items():
        # Wanderers don't stay on a road or in a region.
        if not (brought or key_of(place)):
            continue
        staying = [
            who
            for who, foe in scene.foes.items()
            if fight.homes.get(who, first) == place
            and not (foe.ally or scene.is_down(who) or FLEEING in foe.effects)
        ]
        _leave_in(scene, place, staying, prize if staying else None)
        prize = None if staying else prize


def _leave_in(scene: AnyScene, place: str, staying: list[str], prize: Encounter | None) -> None:
    fight, state = scene.running(), state_of(scene, place)
    brought = fight.rooms[place]
    if not (brought or staying) or room_contents.person(scene, place):
        return
    try:
        written = [*room_contents.written_foes(scene, place)]
        unfought = [key for key in room_contents.unfought(scene, place) if key not in brought]
    except Refusal:
        # The fight must be able to end, though its page is broken or gone.
        written, unfought = [], []
    if SURVIVORS in brought or state.cleared:
        state = replace(state, survivors={}, monsters={}, people={}, at_stake=None)
    survivors, monsters, people = dict(state.survivors), dict(state.monsters), dict(state.people)
    for who in staying:
        survivors[key := numbered(who, survivors)] = _at_rest(scene.foes[who])
        monsters[scene.foes[who].kind] = scene.monster(who)
        people |= {key: fight.people[who]} if who in fight.people else {}
    fought = [*state.fought, *(written if state.cleared else ()), *brought]
    cleared = not (survivors or unfought)
    change_state(
        scene,
        place,
        cleared=cleared,
        fought=[] if cleared else [key for key in dict.fromkeys(fought) if key != SURVIVORS],
        survivors=survivors,
        monsters=monsters,
        people=people,
        at_stake=prize or state.at_stake,
    )
    label = scene.world.label(place)
    if cleared:
        scene.tell(Kind.CLEAR, f"{label} is cleared.", about=[place], secret=True)
    elif staying:
        told = f"{label} still holds {counted(len(survivors), 'survivor')}."
        scene.tell(Kind.SURVIVORS, told, about=[place], secret=True)


def _at_rest(foe: Foe) -> Foe:
    """Its wounds last, but nothing that went by this fight's turns does."""
    lasting = {
        key: effect
        for key, effect in foe.effects.items()
        if not (
            effect.turn_of
            or effect.phase
            or effect.until_acts
            or effect.held_by
            or effect.ends_on_save
        )
    }
    return replace(foe, effects=lasting, spent={}, regeneration_stopped=False)
