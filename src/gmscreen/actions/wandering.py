"""The check for wandering monsters, on the place's own table. What it brings waits for a fight."""

import re

from msgspec.structs import replace

from gmscreen.actions import bestiary, page_tables
from gmscreen.actions.table_rolls import roll_on, roll_on_page
from gmscreen.dice.notation import die_of
from gmscreen.errors import Refusal
from gmscreen.model.downtime import Wanderers
from gmscreen.model.events import Kind
from gmscreen.model.pages import PageFoe
from gmscreen.play import room_contents
from gmscreen.play.places import here
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of, page_of
from gmscreen.words import listing

_MOST_TEXT = 2000
_WANDERS = re.compile(r"wander|random (?:encounter|monster)|encounter(?:s\b| table)", re.I)


def bring_wanderers(scene: AnyScene, place: str, roll: str) -> None:
    """For a check that has come up. `roll` is its die and face, such as `d6 1`.

    `place` is the room, page or region whose table serves; if empty, where the party is.
    """
    place = place or here(scene)
    source, text = _rolled(scene, place)
    met = f": {keep_waiting(scene, source, text)}" if text else "."
    about = [place] * bool(place)
    scene.tell(Kind.WANDERING, f"WANDERING MONSTER ({roll}){met}", about=about, secret=True)
    if not text and _can_be_read(scene, place):
        lacks = f"{scene.world.name(page_of(place))} has no table headed Wandering monsters."
        scene.tell(Kind.ADVICE, f"{lacks} `fight add NAME --start` brings any.", secret=True)


def _rolled(scene: AnyScene, place: str) -> tuple[str, str]:
    """The page or room whose stat blocks the result may name, and the result."""
    if _can_be_read(scene, place):
        linked = [
            scene.world.target(link, page_of(place))
            for link in scene.world.outline(page_of(place)).links
            if link.page and link.room in ("", key_of(place)) and _WANDERS.search(link.page)
        ]
        for each in page_tables.serving(scene, place):
            if each.table.wandering:
                return place, roll_on_page(scene, each)
        for each in (table for page in linked for table in page_tables.tables_of(scene, page)):
            return each.place, roll_on_page(scene, each)
        if roaming := [foe for foe in _level_blocks(scene, place) if _WANDERS.search(foe.name)]:
            foe = roaming[scene.roll(die_of(len(roaming))).total - 1 if roaming[1:] else 0]
            return place, f"{foe.count} {foe.name}"
    table = scene.settings.dungeon.table
    return place, roll_on(scene, table) if table in scene.tables else ""


def _can_be_read(scene: AnyScene, place: str) -> bool:
    """Time must go on passing while the party's page is broken or gone."""
    try:
        return bool(place and place in scene.world and scene.world.page(page_of(place)))
    except Refusal:
        return False


def _level_blocks(scene: AnyScene, place: str) -> list[PageFoe]:
    """The stat blocks outside all rooms, less those of other levels."""
    room, page = scene.world.room(place), page_of(place)
    elsewhere = [g for g in scene.world.outline(page).groups if room and g.name != room.group]
    return [
        foe
        for foe in scene.world.page(page).foes
        if foe.stat_block and not any(g.line <= foe.line <= g.last_line for g in elsewhere)
    ]


def foes_named_in(scene: AnyScene, source: str, text: str) -> list[PageFoe]:
    """Those of a table's result, by the stat blocks of `source` and by the bestiary."""
    from gmscreen.readers.pages.foes import Bestiary, FoeReader
    from gmscreen.readers.statblocks.text import find_in

    text, local = text[:_MOST_TEXT], []
    if _can_be_read(scene, source):
        page = scene.world.page(page_of(source))
        local = [foe for part in (*page.rooms, page) for foe in part.foes if foe.stat_block]
        local += _level_blocks(scene, source)
    if own := find_in(text):
        return [PageFoe(s.block.name, s.count or "1", stat_block=s.block.text) for s in own]
    known = dict.fromkeys(bestiary.kinds(scene), ""), dict.fromkeys(scene.encounters, "")
    reader = FoeReader(Bestiary(*known), local)
    first = re.split(r"[.,;:!]\s|[.!]$| [-–—] | \((?!\d)", text)[0]
    whole = (
        room_contents.with_person(scene, source, reader.stated(first, 0)) if first.strip() else None
    )
    if found := reader.guessed([], text, 1):
        return found
    if whole and (whole.monster or whole.encounter or whole.stat_block):
        entry = bestiary.entry(scene, whole.monster) if whole.monster else None
        # A bare plural stands for as many as usually appear.
        bare = whole.count == "1" and re.fullmatch(r"\D*(?:[^s]s|men)", first)
        return [
            replace(whole, count=str(entry.appearing))
            if bare and entry and entry.appearing
            else whole
        ]
    # `3 cultists` can be fought though they have no entry, but `a cold wind` can't.
    counted = re.fullmatch(r"\d[\dd+-]* [^\W\d][\w' -]{1,40}", first)
    return [whole] if whole and counted else []


def keep_waiting(scene: AnyScene, source: str, text: str) -> str:
    """Rolls how many come, and keeps them for `fight start --here`. Returns what to tell the GM."""
    counts, rolled = {}, []
    for foe in foes_named_in(scene, source, text):
        counts[foe.name] = int(foe.count) if foe.count.isdecimal() else 0
        if not foe.count.isdecimal():
            counts[foe.name] = max(1, scene.roll(foe.count).total)
            dice = rf"(?<!\w)1?{re.escape(foe.count.removeprefix('1'))}(?!\w)"
            text, times = re.subn(dice, str(counts[foe.name]), text, count=1, flags=re.I)
            rolled += [] if times else [f"{counts[foe.name]} {foe.name}"]
    met = Wanderers(text[:_MOST_TEXT], scene.now, here(scene), source, counts) if counts else None
    scene.clock = replace(scene.clock, wanderers=met)
    return text + f" ({listing(rolled)})" * bool(rolled)


def foes_of(scene: AnyScene, met: Wanderers) -> list[PageFoe]:
    return [
        replace(foe, count=str(met.counts.get(foe.name, foe.count)), hp_each=())
        for foe in foes_named_in(scene, met.source, met.text)
    ]
