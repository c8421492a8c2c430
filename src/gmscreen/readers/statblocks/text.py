"""Stat blocks in text of any layout."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.readers.reading import Found, Reading, Remark
from gmscreen.readers.statblocks import entries
from gmscreen.readers.statblocks.entries import Title
from gmscreen.readers.statblocks.fields import from_stats
from gmscreen.readers.statblocks.grids import in_tables
from gmscreen.readers.statblocks.labels import DEFENCE, HEALTH, Field, is_a_monster
from gmscreen.readers.statblocks.record import Sighting, StatBlock
from gmscreen.readers.statblocks.runs import in_runs
from gmscreen.readers.statblocks.sizes import by_size, size_of
from gmscreen.readers.statblocks.source import Column, Region, Source

UNNAMED = "Unnamed monster"
_SAMPLE = 60_000
_SEE_MAIN_ENTRY = re.compile("[Ss]ee main entry")


def _regions(source: Source) -> list[Region]:
    tables = list(in_tables(source))
    starts = [table.start for table in tables]
    runs = [
        run
        for run in in_runs(source)
        if not (place := bisect_right(starts, run.end)) or tables[place - 1].end < run.start
    ]
    regions = [region for region in tables + runs if region.columns and _is_a_block(region)]
    return sorted(regions, key=lambda region: region.start)


def _is_a_block(region: Region) -> bool:
    """One that lacks hit dice counts, so that it is reported."""
    fields = region.columns[0].fields
    return is_a_monster(fields) or (bool(fields & DEFENCE) and len(fields) > 2)


def _titles(source: Source, regions: list[Region]) -> list[Title]:
    titles, floor = [], 0
    for region in regions:
        named = region.alone or region.columns[0].value(Field.NAME)
        title = None if named else entries.title_of(source, region.start, floor)
        titles.append(title or Title("", region.start))
        floor = region.end
    return titles


def _name(title: Title, column: Column, columns: int) -> str:
    name = entries.tidied(column.value(Field.NAME) or column.name)
    if not name or not title.name:
        return name or title.name
    # Columns headed `Large` and `Giant` are kinds of what the heading names.
    kind = re.findall(r"\w+", title.name.lower())[:1]
    is_size = re.fullmatch(
        r"(?i)(?:normal|common|small|medium|large|huge|giant|lesser|greater|young|adult|old|male"
        r"|female|staff|device|spell|\d.*)\*?",
        name,
    )
    if columns > 1 and is_size and kind and kind[0] not in name.lower():
        return f"{title.name.partition(' (')[0]}, {name}"
    return name


def _names_of_sizes(
    regions: list[Region], titles: list[Title]
) -> tuple[dict[tuple[int, str], tuple[str, Column]], set[int]]:
    """Short blocks such as `Lesser: AC 2, HD 8` only name the sizes of the full blocks below."""
    names, only_names = {}, set()
    short: dict[str, int] = {}
    for place, region in enumerate(regions):
        column = region.columns[0]
        if titles[place].inline and not column.fields & {Field.MORALE, Field.MOVEMENT}:
            short[size_of(column)] = place
        elif len(sizes := by_size(column)) > 1 and all(size_of(s) in short for s in sizes):
            for size in map(size_of, sizes):
                names[place, size] = titles[short[size]].name, regions[short[size]].columns[0]
                only_names.add(short[size])
        else:
            short.clear()
    return names, only_names


def _monsters(
    region: Region, title: Title, sizes: dict[tuple[int, str], tuple[str, Column]], place: int
) -> Iterator[tuple[str, Column]]:
    for column in region.columns:
        name = _name(title, column, len(region.columns))
        several = by_size(column)
        if len(several) == 1:
            yield name, column
            continue
        for one in several:
            word, short = sizes.get((place, size_of(one)), (f"{size_of(one)} HD", Column([])))
            own = [stat for stat in one.stats if not _SEE_MAIN_ENTRY.match(stat.value)]
            yield f"{name or UNNAMED} ({word})", Column(own + short.stats)


def _sightings(text: str) -> Iterator[Sighting | Remark]:
    source = Source(text)
    regions = _regions(source)
    titles = _titles(source, regions)
    sizes, only_names = _names_of_sizes(regions, titles)
    headings = entries.headings_in(source) if _SEE_MAIN_ENTRY.search(text) else []
    for place, (region, title) in enumerate(zip(regions, titles, strict=True)):
        if place in only_names:
            continue
        limit = titles[place + 1].start if place + 1 < len(titles) else len(text)
        end = region.end if region.alone else entries.entry_end(source, title, region.end, limit)
        entry = text[title.start : max(end, region.end)]
        unmarked = Field.MODIFIERS in region.columns[0].fields
        traits = entries.traits_in(text[region.end : end], unmarked=unmarked)
        if title.level and _SEE_MAIN_ENTRY.search(entry):
            shared = text[slice(*entries.shared_text(source, title, headings))]
            main = {trait.name: trait for trait in entries.traits_in(shared)}
            traits = [main.get(t.name, t) if _SEE_MAIN_ENTRY.match(t.text) else t for t in traits]
            entry = shared + entry
        entry = entry.replace("\r\n", "\n").strip("\ufeff \n\r")
        line = source.row(title.start) + 1
        start = title.start if title.inline or title.count else region.start
        for name, column in _monsters(region, title, sizes, place):
            if not any(column.value(field) for field in HEALTH):
                why = f"{name or 'A stat block'} has no hit dice or hit points"
                yield Remark(line, why, skipped=True)
                continue
            block, remarks = from_stats(name or UNNAMED, column.stats, line, entry, traits)
            if not name:
                remarks.append(Remark(line, "A stat block has no name above it or before it"))
            if region.hp_each and block.hit_dice and len(region.hp_each) > 1:
                block = replace(block, hp=None)  # those are the totals of one group, not the kind's
            yield Sighting(
                block, start, region.end, line, title.count, region.hp_each, tuple(remarks)
            )


def find_in(text: str) -> list[Sighting]:
    """The stat blocks in the midst of prose, in order, with their spans and counts."""
    return [sighting for sighting in _sightings(text) if isinstance(sighting, Sighting)]


def read(text: str) -> Reading[StatBlock]:
    found: list[Found[StatBlock]] = []
    remarks: list[Remark] = []
    for sighting in _sightings(text):
        if isinstance(sighting, Remark):
            remarks.append(sighting)
        else:
            found.append(Found(sighting.line, sighting.block))
            remarks += sighting.remarks
    return Reading(found, remarks)


def recognise(text: str) -> bool:
    """Looks at more of a long text only while it has found nothing."""
    pieces = (text[at : at + _SAMPLE + 2000] for at in range(0, len(text), _SAMPLE))
    return any(_regions(Source(piece)) for piece in pieces)
