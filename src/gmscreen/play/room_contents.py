"""What is still to be met and found in a room: its text, less what was fought and taken."""

import re

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.downtime import Wanderers
from gmscreen.model.pages import Link, PageFoe
from gmscreen.model.time import MINUTE
from gmscreen.patterns import lazy_pattern
from gmscreen.play.darkness import is_open_country, lies_underground
from gmscreen.play.places import state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.treasure import lines_of
from gmscreen.play.world import key_of, page_of
from gmscreen.words import key_for, numbered, slug

_SPOKEN_OF = lazy_pattern(
    r"\b(?:of|for|from|to|by|about|than|like|that|if|whether|when|unless|named?|met|told"
    r"|(?:see|ask|tell|say|know|want|fear|hate|serve|owe|mention|show)s?)(?: the)? [\[*_]*$",
    re.I,
)
_FRIENDLY = {"ally", "allies", "friend", "friends", "friendly"}
_HOSTILE = {
    "foe",
    "foes",
    "enemy",
    "enemies",
    "hostile",
    "villain",
    "villains",
    "monster",
    "monsters",
}
_THEIRS = lazy_pattern(r"\]\]?(?:\([^()]*\))?['’]s")


def person(scene: AnyScene, page: str) -> PageFoe | None:
    """The one whom a page is about, if it has no rooms and has a stat line."""
    try:
        if key_of(page) or page not in scene.world or scene.world.outline(page).rooms:
            return None
        read = scene.world.page(page)
    except Refusal:
        return None
    blocks = [foe for foe in read.foes if foe.stat_block]
    if not blocks or read.kind.removesuffix("s") in ("place", "region", "dungeon", "location"):
        return None
    own = next((foe for foe in blocks if slug(foe.name) == slug(read.name)), blocks[0])
    if own.count != "1":
        return None
    return replace(own, name=read.name, person=page)


def written_foes(scene: AnyScene, place: str) -> dict[str, PageFoe]:
    """All that its text names, each under a key that lasts while the names do."""
    if them := person(scene, place):
        return {place: them}
    passage, found = scene.world.passage(place), dict[str, PageFoe]()
    stated = "foes" in passage.stated
    # Outside its rooms, a dungeon's stat blocks are an appendix.
    if not (key_of(place) or stated) and scene.world.outline(place).rooms:
        return {}
    foes = [with_person(scene, place, foe) for foe in passage.foes]
    for link in () if stated else passage.links:
        if not link.page or not (them := person(scene, scene.world.target(link, page_of(place)))):
            continue
        met = _is_hostile(scene, place, them) and _is_present(scene, place, link)
        if met and not any(_is(foe, them) for foe in foes):
            foes.append(them)
    for foe in foes:
        found[numbered(key_for(foe.name), found)] = foe
    return found


def with_person(scene: AnyScene, place: str, foe: PageFoe) -> PageFoe:
    """A name that nothing else answers to may be a page's, or the words of a link to one."""
    if foe.monster or foe.encounter or foe.stat_block:
        return foe
    links = scene.world.passage(place).links if place in scene.world else ()
    linked = [link.page for link in links if link.page and _bare(link.text) == _bare(foe.name)]
    for name in (*linked, foe.name, f"the {foe.name}"):
        if them := person(scene, scene.world.linked_page(name, page_of(place))):
            return replace(them, count=foe.count)
    return foe


def _bare(name: str) -> str:
    return slug(name).removeprefix("the-")


def _is(foe: PageFoe, them: PageFoe) -> bool:
    return foe.person == them.person or _bare(foe.name) == _bare(them.name)


def _is_hostile(scene: AnyScene, place: str, them: PageFoe) -> bool:
    """An innkeeper may have a stat line too. Unless their page says, where they are met tells."""
    about = scene.world.outline(them.person)
    words = {slug(word) for word in (about.kind, *about.tags)}
    if words & _FRIENDLY or words & _HOSTILE:
        return not words & _FRIENDLY
    page = page_of(place)
    in_a_dungeon = key_of(place) or lies_underground(scene, place)
    return bool(in_a_dungeon) and not is_open_country(scene, page)


def _is_present(scene: AnyScene, place: str, link: Link) -> bool:
    """`A letter from [[Marta]]` and `[[Marta]]'s boots` don't put her in the room."""
    line = "".join(scene.world.text(page_of(place)).split("\n")[link.line - 1 : link.line])
    written = next((words for words in (link.page, link.text) if words and words in line), "")
    if link.text and f"[{link.text}](" in line:
        written = link.text
    before, _, after = line.partition(written) if written else ("", "", "")
    return not (_SPOKEN_OF.search(before[-40:]) or _THEIRS.match(after.lstrip(f"|{link.text}")))


def unfought(scene: AnyScene, place: str) -> dict[str, PageFoe]:
    """The written foes who are still as they were written."""
    if (state := state_of(scene, place)).cleared:
        return {}
    return {
        key: foe
        for key, foe in written_foes(scene, place).items()
        if key not in state.fought and not (foe.person and state_of(scene, foe.person).slain)
    }


def waiting_wanderers(scene: AnyScene) -> Wanderers | None:
    """They wait until the party moves on, or another dungeon turn has passed."""
    met = scene.clock.wanderers
    if not met or met.place != scene.clock.place:
        return None
    return met if scene.now - met.at < scene.rules.time.turn_minutes * MINUTE else None


def treasure_left(scene: AnyScene, place: str) -> list[str]:
    state = state_of(scene, place)
    written = [] if state.taken else list(scene.world.passage(place).treasure)
    try:
        entries = lines_of(written)
    except Refusal:
        entries = written  # Too many to take at once, which `take` says.
    for entry in state.carried_off:
        if entry in entries:
            entries.remove(entry)
    return entries
