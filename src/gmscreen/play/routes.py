"""What the pages tell of the way between two places: the road, and how long it is."""

import re

from gmscreen.errors import Refusal
from gmscreen.patterns import lazy_pattern
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import page_of
from gmscreen.words import slug
from gmscreen.words.english import number_words

_ROAD = lazy_pattern(r"(?:road|route|trail|path|river)s?")
_REGION = lazy_pattern(r"(?:region|wilderness|wild)s?")
_NUMBERS = number_words(10)
_DISTANCE = lazy_pattern(
    rf"(?<![\w.])([0-9]{{1,4}}(?:\.[0-9])?|{'|'.join(_NUMBERS)})"
    r"[ -](day|mile|hour|week|league)s?\b",
    re.I,
)


def road_between(scene: AnyScene, start: str, goal: str) -> str:
    """The one road, or else the one region, that is linked with both ends; empty if none is."""
    ends = {page_of(place) for place in (start, goal) if page_of(place) in scene.world.outlines}
    if len(ends) < 2:
        return ""
    shared = set.intersection(*(_neighbours(scene, page) for page in ends)) - {page_of(goal)}
    words = {
        page: (each.kind, *map(slug, each.tags), slug(each.name).rpartition("-")[2])
        for page, each in scene.world.outlines.items()
        if page in shared
    }
    for pattern in (_ROAD, _REGION):
        if found := [page for page, own in words.items() if any(map(pattern.fullmatch, own))]:
            return found[0] if len(found) == 1 else ""
    return ""


def _neighbours(scene: AnyScene, page: str) -> set[str]:
    return {page, *map(page_of, (*scene.world.links(page), *scene.world.backlinks(page)))}


def written_distance(scene: AnyScene, start: str, goal: str) -> str:
    """A guess to offer, such as `3 days`: the only one in a sentence that names the other end."""
    road = road_between(scene, start, goal)
    for source, named in ((start, goal), (goal, start), (road, goal), (road, "")):
        if not source:
            continue
        try:
            text = scene.world.passage(source).text
        except Refusal:
            continue
        name = slug(scene.world.name(named)).removeprefix("the-") if named else ""
        found = {
            (number.casefold(), unit.casefold())
            for sentence in re.split(r"(?<=[.;!?])\s|\n(?=\s*[-*|\n])", text)
            if _DISTANCE.search(sentence) and name in slug(sentence)
            for number, unit in _DISTANCE.findall(sentence)
        }
        if len(found) == 1 and min(found)[1] in ("day", "mile"):
            number, unit = found.pop()
            number = str(_NUMBERS.get(number, number))
            return f"{number} {unit}{'s' * (number != '1')}"
    return ""
