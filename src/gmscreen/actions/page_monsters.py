"""A page's foes and people as monsters of the campaign's game."""

import re
from string import ascii_uppercase
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from gmscreen.actions import bestiary
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.adventure import Wounds
from gmscreen.model.creatures import Monster
from gmscreen.model.events import Kind
from gmscreen.model.pages import PageFoe
from gmscreen.model.time import HOUR
from gmscreen.play import room_contents
from gmscreen.play.places import change_state, here, state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.verb import Choice, Draft, Opt
from gmscreen.play.world import page_of
from gmscreen.words import MAX_NAME, clip, fresh_id, listing, slug

if TYPE_CHECKING:
    from gmscreen.readers.statblocks.record import StatBlock

Unarmoured = Annotated[
    int | None, Opt("The page's armour class for an unarmoured person. It is kept for the page.")
]
Descending = Annotated[bool, Opt("A lower armour class is better in the page.")]

_HEADING_MARKS = re.compile(r"^#{1,6} +", re.M)
KINDS_OF_PEOPLE = ("person", "persons", "people", "npc", "npcs", "character", "characters")


def set_scale(scene: AnyScene, page: str, unarmoured: int | None, descending: bool) -> None:
    if unarmoured is None:
        if descending:
            raise Misuse("--descending needs --unarmoured, such as 9 or 10.")
        return
    if not 0 <= unarmoured <= 30:
        raise Refusal("--unarmoured must be from 0 to 30. It is usually 9, 10 or 11.")
    change_state(scene, page, unarmoured=unarmoured, descending=descending)


def _block_of(foe: PageFoe) -> "StatBlock":
    from gmscreen.readers.statblocks.text import find_in

    if not (found := [each.block for each in find_in(foe.stat_block)]):
        raise Refusal(f"The stat block of {clip(foe.name)} can't be read. Check line {foe.line}.")
    block = next((each for each in found if slug(each.name) == slug(foe.name)), found[0])
    return replace(block, name=foe.name)


def likely_scale(scene: AnyScene, page: str, foe: PageFoe) -> tuple[int, bool] | None:
    """What most of the page's stat blocks suggest. None if it is settled, or isn't needed."""
    if not foe.stat_block or state_of(scene, page).unarmoured is not None:
        return None
    from gmscreen.actions.conversion import needs_scale

    if not needs_scale(scene, block := _block_of(foe)):
        return None
    read = scene.world.page(page) if page in scene.world else None
    others = [each for part in (read, *read.rooms) for each in part.foes] if read else []
    blocks = [block, *(_block_of(each) for each in [o for o in others if o.stat_block][:12])]
    armours = [each.armour_class for each in blocks if each.armour_class]
    scales = [each.likely_scale for each in armours if each.likely_scale]
    return max(scales, key=scales.count, default=(10, False))


def scale_words(scene: AnyScene, page: str, scale: tuple[int, bool]) -> str:
    meant = f"unarmoured is {scale[0]}, and {'lower' if scale[1] else 'higher'} is better"
    return f"{scene.world.name(page)} doesn't show its scale of AC. From now on, {meant}."


def monster_of(scene: AnyScene, page: str, foe: PageFoe) -> tuple[str, Monster]:
    """Its kind in the running fight, and its entry. The GM is told of whatever is assumed."""
    if foe.monster and (listed := bestiary.entry(scene, foe.monster)):
        return foe.monster, listed
    if not foe.stat_block:
        told = f"There is no monster '{clip(foe.name)}', so the usual monster's numbers serve."
        scene.tell(Kind.ADVICE, told, secret=True)
        return own_kind(scene, fresh_id(foe.name, ()), Monster(name=clip(foe.name, MAX_NAME)))
    from gmscreen.actions.conversion import to_monster
    from gmscreen.readers.pages.markup import bare

    page = foe.person or page
    if scale := likely_scale(scene, page, foe):
        set_scale(scene, page, *scale)
        verb = "fight join" if foe.person else "fight here"
        cure = f" If not, `undo` and give `{verb}` --unarmoured N, with --descending if need be."
        scene.tell(Kind.ADVICE, scale_words(scene, page, scale), cure, secret=True)
    state = state_of(scene, page)
    monster, _ = to_monster(scene, block := _block_of(foe), state.unarmoured, state.descending)
    monster = replace(monster, notes=_HEADING_MARKS.sub("", bare(monster.notes)))
    # The hit points of one alone are its own, even if they are just its dice's average.
    if foe.count == "1" and block.hp and block.hp > 0 and monster.hp is not None:
        monster = replace(monster, hp=block.hp)
    return own_kind(scene, foe.person or fresh_id(foe.name, ()), monster)


def own_kind(scene: AnyScene, kind: str, monster: Monster) -> tuple[str, Monster]:
    """One that differs from its namesake in the fight gets a letter after its name."""
    fighting = scene.running().monsters
    whole = replace(bestiary.filled_in(scene, monster), name="", notes="")
    for letter in ("", *ascii_uppercase[1:]):
        key = f"{kind}-{letter.lower()}" if letter else kind
        if key not in fighting or replace(fighting[key], name="", notes="") == whole:
            name = f"{monster.name[: MAX_NAME - 2]} {letter}" if letter else monster.name
            return key, replace(monster, name=name)
    raise Refusal(f"The fight has too many kinds called {monster.name}. Rename some in the page.")


def people(scene: AnyScene, draft: Draft) -> list[Choice]:
    """Those with a stat line whom the party's room names, and then all pages of people."""
    world = scene.world
    linked = world.links(here(scene)) if here(scene) in world else []
    near = [page for page in linked if room_contents.person(scene, page)]
    roomless = {page: each for page, each in world.outlines.items() if not each.rooms}
    others = [page for page, each in roomless.items() if each.kind in (*KINDS_OF_PEOPLE, "")]
    return [Choice(page, usual=page in near) for page in dict.fromkeys([*near, *others])]


def person_named(scene: AnyScene, typed: str, *, whole: bool) -> PageFoe | None:
    """By a page's id, name or alias. Unless `whole`, by the start of any word in one."""
    world, wanted = scene.world, slug(typed)
    if not (wanted and world):
        return None
    if whole:
        return room_contents.person(scene, world.linked_page(typed, page_of(here(scene))))
    pages = [
        page
        for page, each in world.outlines.items()
        if any(f"-{wanted}" in f"-{slug(name)}" for name in (page, each.name, *each.aliases))
    ]
    found = [them for page in pages[:20] if (them := room_contents.person(scene, page))]
    if found[1:]:
        names = listing((them.name for them in found), "or", 6)
        raise Refusal(f"'{clip(typed)}' could be {names}. Type more of it.", about=typed)
    return next(iter(found), None)


def check_free(scene: AnyScene, them: PageFoe) -> None:
    """There is only one of a person."""
    if them.person in scene.running().people.values():
        scene.forbid(f"{them.name} has joined this fight already.")
    if slain := state_of(scene, them.person).slain:
        scene.forbid(f"{them.name} was slain on day {slain.day}.", f"Use `restock {them.person}`")


def note_people(scene: AnyScene, page: str, ids: list[str]) -> None:
    """One who was wounded in an earlier fight still is, until a night has passed."""
    scene.edit_fight(people={**scene.running().people, **dict.fromkeys(ids[:1], page)})
    state = state_of(scene, page)
    night = scene.rules.time.night_hours * HOUR
    if ids and state.wounded and scene.now - state.wounded.at < night:
        scene.edit(ids[0], max=state.wounded.max, pools=state.wounded.pools)


def remember_person(scene: AnyScene, who: str, page: str) -> None:
    foe = scene.foes[who]
    if scene.is_dead(who):
        change_state(scene, page, slain=scene.now, wounded=None)
        scene.tell(Kind.SURVIVORS, Name(who), " was slain.", about=[page], secret=True)
        return
    hurt = scene.health(who) < 1
    change_state(
        scene, page, slain=None, wounded=Wounds(scene.now, foe.max, foe.pools) if hurt else None
    )
