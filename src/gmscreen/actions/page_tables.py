"""The tables in pages, as random tables that can be rolled."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.downtime import RandomTable
from gmscreen.model.pages import PageTable
from gmscreen.play.places import here
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of, page_of, place_id
from gmscreen.words import clip, id_named, listing, numbered, plain, slug

# Reading a page in full is slow, so a heading that many pages share must be narrowed.
_MOST_PAGES = 20
_JOINING_WORDS = ("a", "and", "at", "by", "for", "if", "in", "is", "of", "on", "or", "the", "to")


class PlacedTable(Struct, frozen=True):
    place: str
    table: PageTable


def tables_of(scene: AnyScene, page: str) -> list[PlacedTable]:
    """Its own and its rooms'. A page that can't be read has none."""
    try:
        read = scene.world.page(page) if page in scene.world else None
    except Refusal:
        return []
    if read is None:
        return []
    found = [PlacedTable(page, table) for table in read.tables]
    for room in read.rooms:
        found += [PlacedTable(place_id(page, room.key), table) for table in room.tables]
    return found


def serving(scene: AnyScene, place: str) -> list[PlacedTable]:
    """Nearest first: a room's own, its level's, and the page's."""
    page, every = page_of(place), tables_of(scene, page_of(place))
    if not key_of(place):
        return [each for each in every if each.place == page]
    group = room.group if every and (room := scene.world.room(place)) else ""
    wider = [each for each in every if each.place == page and each.table.group in ("", group)]
    wider.sort(key=lambda each: not each.table.group)
    return [*(each for each in every if each.place == place), *wider]


def name_of(scene: AnyScene, placed: PlacedTable) -> str:
    """One with no heading of its own is called after where it stands."""
    name = placed.table.name
    return scene.world.name(placed.place) if name == "Table" else name


def rollable(scene: AnyScene, place: str) -> list[tuple[str, str | PlacedTable]]:
    """Each in words: its dice, its own tables, and then those of its level and page."""
    passage = scene.world.passage(place)
    tables = [(name_of(scene, t), t) for t in serving(scene, place)]
    return [*((_with_its_words(passage.text, dice), dice) for dice in passage.dice), *tables]


def _with_its_words(text: str, dice: str) -> str:
    """`1d6 skeletons`, so that one roll can be told from another."""
    found = re.search(rf"(?<!\w){re.escape(dice)}(?!\d)([^\n.,;:()|]{{0,40}})", text, re.I)
    words = re.sub(r"[\[\]*_`]", "", found[1]).split()[:2] if found else []
    while words and not (words[-1].isalpha() and words[-1] not in _JOINING_WORDS):
        words.pop()
    return plain(" ".join([dice, *words]))


def as_random_tables(scene: AnyScene, placed: PlacedTable) -> tuple[str, dict[str, RandomTable]]:
    """Its id, and all of its page's tables by id, since its rows may roll on them."""
    from gmscreen.readers.pages.passages import rows_of
    from gmscreen.readers.tables.links import Links

    page, keyed = page_of(placed.place), dict[str, PlacedTable]()
    for each in tables_of(scene, page):
        # No file's id has a colon, so none of the campaign's tables is hidden by these.
        keyed[numbered(f"{page}:{slug(each.table.name)}", keyed)] = each
    read = {key: (page, rows_of(each.table)) for key, each in keyed.items()}
    links = Links(read, lambda name: id_named(name, scene.tables))
    # A page is never rewritten, so it can't keep count of the rows that it has given.
    tables = {key: replace(links.random_table(key)[0], once=False) for key in keyed}
    return next(key for key, each in keyed.items() if each == placed), tables


def table_named(scene: AnyScene, typed: str) -> PlacedTable | None:
    """By its heading, as `PAGE/HEADING`, or by the name of a page that has just the one."""
    world, local = scene.world, page_of(here(scene))
    page, _, heading = typed.rpartition("/")
    if page and (page := world.linked_page(page, "")):
        return _among(scene, heading, tables_of(scene, page))
    if found := _among(scene, typed, serving(scene, here(scene)), nearest=True):
        return found
    if found := _among(scene, typed, tables_of(scene, local)):
        return found
    if len(only := tables_of(scene, world.linked_page(typed, ""))) == 1:
        return only[0]
    pages = islice(_pages_with(scene, typed), _MOST_PAGES)
    return _among(scene, typed, [each for page in pages for each in tables_of(scene, page)])


def _among(
    scene: AnyScene, typed: str, tables: list[PlacedTable], *, nearest: bool = False
) -> PlacedTable | None:
    """With `nearest`, the first of several with one name serves."""
    keyed: dict[str, PlacedTable] = {}
    for each in tables:
        keyed[numbered(f"{page_of(each.place)}/{slug(name_of(scene, each))}", keyed)] = each
    names = {key: slug(name_of(scene, each)) for key, each in keyed.items()}
    if not (wanted := slug(typed)):
        return None
    found = [key for key, name in names.items() if name == wanted]
    found = found or [key for key in keyed if key_of(key) == wanted]
    found = found or [key for key, name in names.items() if f"-{wanted}" in f"-{name}"]
    if found[1:] and not (nearest and len({names[key] for key in found}) == 1):
        if len({page_of(key) for key in found}) == 1 and names[found[0]] == wanted:
            return keyed[found[0]]
        cause = f"'{clip(typed)}' could be {listing(found, 'or', 6)}."
        raise Refusal(f"{cause} Type more of it.", about=typed)
    return keyed[found[0]] if found else None


def _pages_with(scene: AnyScene, typed: str) -> Iterator[str]:
    """Those in which the words are followed closely by a table or a numbered list."""
    if not (words := slug(typed).split("-"))[0]:
        return
    heading = re.compile(r"[\W_]{1,4}".join(map(re.escape, words)))
    rows = re.compile(r"\||^\W{0,3}\d", re.M)
    for page in scene.world:
        try:
            text = scene.world.text(page).casefold()
        except Refusal:
            continue
        sightings = islice(heading.finditer(text), 50)
        if any(rows.search(text, each.end(), each.end() + 400) for each in sightings):
            yield page
