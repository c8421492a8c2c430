"""Bringing a room's foes into a fight, and leaving its survivors there afterwards."""

from msgspec.structs import replace

from gmscreen.actions import joining, page_monsters, wandering
from gmscreen.actions.encounters import muster_encounter
from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Refusal
from gmscreen.model.adventure import PlaceState
from gmscreen.model.events import Kind
from gmscreen.model.fights import SURVIVORS, Encounter, Fight, Group
from gmscreen.model.pages import PageFoe
from gmscreen.play import initiative, order, room_contents, uses
from gmscreen.play.places import find_place, here, state_of
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Names
from gmscreen.play.treasure import lines_of
from gmscreen.play.world import page_of
from gmscreen.words import clip, listing, numbered, pick, split_list, title

# What `--foes` takes, besides the number or name of one group.
ALL, WANDERERS = "all", "wanderers"


def place_meant(scene: AnyScene, typed: str | None) -> str:
    """Wanderers can be fought in a campaign that has no pages."""
    return (
        here(scene)
        if not typed and room_contents.waiting_wanderers(scene)
        else find_place(scene, typed)
    )


def groups_at(scene: AnyScene, place: str) -> dict[str, str]:
    """Each group that could be brought into a fight, by key, in words."""
    groups = {}
    if met := place == here(scene) and room_contents.waiting_wanderers(scene):
        groups[WANDERERS] = listing(_in_words(scene, foe) for foe in wandering.foes_of(scene, met))
    if place in scene.world:
        if (state := state_of(scene, place)).survivors and not state.cleared:
            groups[SURVIVORS] = listing((foe.name for foe in state.survivors.values()), most=4)
        groups |= {
            k: _in_words(scene, foe) for k, foe in room_contents.unfought(scene, place).items()
        }
    brought = scene.fight.rooms.get(place, []) if scene.fight else []
    return {key: words for key, words in groups.items() if words and key not in brought}


def _in_words(scene: AnyScene, foe: PageFoe) -> str:
    if foe.encounter:
        return f"{title(foe.name)} ({scene.encounters[foe.encounter].roster()})"
    name = title(foe.name) if foe.name == foe.monster else foe.name
    unknown = " (no entry)" * (not (foe.monster or foe.stat_block))
    return f"{foe.count} " * (foe.count != "1") + name + unknown


def chosen(scene: AnyScene, place: str, typed: str) -> dict[str, str]:
    """With nothing typed, the wanderers if there are any, and otherwise all of the room's own."""
    groups = groups_at(scene, place)
    if not groups:
        raise Refusal(_why_none(scene, place))
    own = {key: words for key, words in groups.items() if key != WANDERERS}
    if not typed.strip():
        return {WANDERERS: groups[WANDERERS]} if WANDERERS in groups else own
    keys: list[str] = []
    for word in split_list(typed):
        if word.casefold() == ALL:
            keys += own or groups
        elif word.isdecimal() and len(word) < 4 and 0 < int(word) <= len(own):
            keys.append([*own][int(word) - 1])
        else:
            keys.append(pick(word, list(groups), "group of foes here called"))
    return {key: groups[key] for key in keys}


def _why_none(scene: AnyScene, place: str) -> str:
    label, state = scene.world.label(place), state_of(scene, place)
    if scene.fight and place in scene.fight.rooms:
        return f"The foes of {label} are in the fight already. `fight add` brings others."
    if state.cleared or state.fought:
        return f"{label} is cleared. `restock {place}` puts it back as written."
    cure = "Write a line such as `Foes: 1d6 skeletons` in it, or use `fight add NAME --start`."
    return f"No foes were found in {label}. {cure}"


def paused_at(scene: AnyScene, place: str, typed: str) -> str:
    """The paused fight that holds the foes who are meant; empty if none does."""
    if WANDERERS in groups_at(scene, place) and typed.casefold() in WANDERERS:
        return ""
    return next((key for key in scene.paused if place in scene.paused[key].rooms), "")


def preview(scene: AnyScene, place: str, typed: str, unarmoured: int | None) -> str:
    if not scene.fight and (paused := paused_at(scene, place, typed)):
        return f"The fight here was paused in round {scene.paused[paused].round}, and resumes."
    groups, met = chosen(scene, place, typed), room_contents.waiting_wanderers(scene)
    foes = [(place, foe) for key, foe in _written(scene, place).items() if key in groups]
    if met and WANDERERS in groups:
        foes += [(met.source, foe) for foe in wandering.foes_of(scene, met)]
    said = [f"{'Wanderers' if [*groups] == [WANDERERS] else 'Foes'}: {listing(groups.values())}."]
    for source, foe in foes if unarmoured is None else ():
        page = foe.person or page_of(source)
        if scale := page_monsters.likely_scale(scene, page, foe):
            said += [page_monsters.scale_words(scene, page, scale), "If not, add --unarmoured N."]
            break
    return " ".join(said)


def _written(scene: AnyScene, place: str) -> dict[str, PageFoe]:
    return room_contents.unfought(scene, place) if place in scene.world else {}


def bring_in(scene: AnyScene, place: str, typed: str, initiatives: dict[str, int]) -> list[str]:
    """Starts a fight, if none is running. Returns the ids of those who join."""
    groups, written = chosen(scene, place, typed), _written(scene, place)
    if not scene.fight:
        name = "Wanderers" if [*groups] == [WANDERERS] else scene.world.name(place)
        # A room's name may tell what the players have yet to find out.
        fight = Fight(name=clip(name, 60), round=1, rooms={place: []} if place else {})
        joining.begin(scene, fight, initiatives, ambush=True)
    before, ids = scene.running(), []
    # The survivors come first, so that they keep their numbers.
    if SURVIVORS in groups:
        ids += _survivors_join(scene, state_of(scene, place))
    if WANDERERS in groups and (met := room_contents.waiting_wanderers(scene)):
        for foe in wandering.foes_of(scene, met):
            ids += muster_foe(scene, page_of(met.source), foe)
        scene.clock = replace(scene.clock, wanderers=None)
    for key in (key for key in groups if key in written):
        ids += muster_foe(scene, page_of(place), written[key])
    if place:
        fight = scene.running()
        keys = [*fight.rooms.get(place, []), *(key for key in groups if key != WANDERERS)]
        first = next(iter(fight.rooms), place)
        homes = {} if place == first else dict.fromkeys(ids, place)
        scene.edit_fight(rooms={**fight.rooms, place: keys}, homes=fight.homes | homes)
    for who in () if before.turn else order.acting(scene):
        if who in ids or not before.monsters:
            uses.remind(scene, who, "turn")
    return ids


def muster_foe(scene: AnyScene, page: str, foe: PageFoe, *, ally: bool = False) -> list[str]:
    if foe.encounter:
        _add_stakes(scene, scene.encounters[foe.encounter])
        return muster_encounter(scene, foe.encounter)
    if foe.person in scene.running().people.values() and not scene.force:
        return []
    kind, monster = page_monsters.monster_of(scene, page, foe)
    ids = joining.muster(scene, kind, monster, Group(as_amount(foe.count), kind, ally=ally))
    joining.give_hit_points(scene, ids, foe.hp_each)
    if foe.person:
        page_monsters.note_people(scene, foe.person, ids)
    return ids


def _add_stakes(scene: AnyScene, encounter: Encounter) -> None:
    fight = scene.running()
    both = fight.loot and encounter.loot
    scene.edit_fight(
        xp=fight.xp + encounter.xp,
        loot=[*lines_of(fight.loot), *lines_of(encounter.loot)]
        if both
        else fight.loot or encounter.loot,
        notes="\n\n".join(filter(None, [fight.notes, encounter.notes])),
    )


def _survivors_join(scene: AnyScene, state: PlaceState) -> list[str]:
    ids, kinds = [], {}
    for kind, monster in state.monsters.items():
        kinds[kind], entry = page_monsters.own_kind(scene, kind, monster)
        scene.edit_fight(monsters={**scene.running().monsters, kinds[kind]: entry})
    for old, foe in state.survivors.items():
        page = state.people.get(old, "")
        if page and (page in scene.running().people.values() or state_of(scene, page).slain):
            continue
        kind = kinds.get(foe.kind, foe.kind)
        taken = {*scene.everyone(), *scene.broken, *scene.running().initiative}
        who = old if old not in taken else numbered(kind, {kind, *taken})
        number = int(last) if (last := who.removeprefix(f"{kind}-")).isdecimal() else 1
        name = foe.name if who == old else f"{foe.name.rstrip('0123456789 ')} {number}"
        lasting = {k: e for k, e in foe.effects.items() if e.until is None or e.until > scene.now}
        scene.foes[who] = replace(foe, kind=kind, name=name, effects=lasting)
        fight = scene.running()
        highest = fight.joined.get(kind, 0)
        skipped = fight.skipped.get(kind, 0) + max(number - highest, 0) - 1
        scene.edit_fight(
            joined={**fight.joined, kind: max(number, highest)},
            skipped=without(fight.skipped, kind) | ({kind: skipped} if skipped > 0 else {}),
            people=fight.people | ({who: page} if page else {}),
        )
        initiative.join(scene, who)
        ids.append(who)
    if state.at_stake:
        _add_stakes(scene, state.at_stake)
    if ids:
        scene.tell(Kind.JOIN, Names(ids, most=6), f" {'join' if ids[1:] else 'joins'} the fight.")
    return ids
