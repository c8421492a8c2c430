"""Whether a light is needed somewhere, as far as its page tells."""

import re

from gmscreen.model.pages import Outline
from gmscreen.patterns import lazy_pattern
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of, page_of
from gmscreen.words import slug

_STATED = lazy_pattern(
    r"^[ *_-]{0,6}(?:light(?:ing)?|illumination)[*_]{0,2}:[ *_]*(\S.*)", re.I | re.M
)
_NO_LIGHT = lazy_pattern(
    r"^(?:none|no|dark(?:ness)?|pitch|total)\b|\b(?:unlit|(?:none (?:is|are)|not) lit)\b", re.I
)
_DARK = lazy_pattern(
    r"\b(?:pitch[- ](?:dark|black)|(?:total|utter|complete)(?:ly)? dark(?:ness)?|lightless"
    r"|(?:is|are) (?:dark|unlit)(?=[.,;]| and| unless)|no light\b)",
    re.I,
)
_LIT = lazy_pattern(
    r"(?<!not )(?<!be )\b(?:(?:lit|illuminated) (?:by|with)|(?:well|brightly|dimly)[- ]lit"
    r"|(?:sun|torch|candle|lamp|fire)-?lit|open to the sky"
    r"|(?:day|sun)light (?:falls|streams|pours))",
    re.I,
)
_SKY = lazy_pattern(
    r"\b(?:open to the sky|sun-?lit|(?:day|sun)light (?:falls|streams|pours))", re.I
)
_UNDERGROUND = lazy_pattern(
    r"\b(?:dungeon|crypt|cave|cavern|tomb|mine|catacomb|barrow|vault|sewer|undercroft|cellar|lair)s?\b"
)
_OPEN_AIR = lazy_pattern(
    r"\b(?:town|village|city|hamlet|settlement|region|wilderness|hexcrawl|road|inn|tavern)s?\b"
)


def _told_by(text: str) -> bool | None:
    if stated := _STATED.search(text):
        return bool(_NO_LIGHT.search(stated[1]))
    dark, lit = bool(_DARK.search(text)), bool(_LIT.search(text))
    return None if dark == lit else dark


def _of_page(scene: AnyScene, page: str) -> bool | None:
    """For those of its rooms that say nothing themselves."""
    own = scene.world.passage(page).text
    outline = scene.world.outline(page)
    tags = {slug(tag) for tag in outline.tags}
    if _STATED.search(own):
        return _told_by(own)
    if tags & {"dark", "lit"}:
        return "dark" in tags
    if not outline.rooms and (told := _told_by(own)) is not None:
        return told
    if (below := _is_dungeon(outline)) is not None:
        return below
    return True if _told_by(own) else None


def _is_dungeon(outline: Outline) -> bool | None:
    for words in (" ".join([outline.kind, *map(slug, outline.tags)]), slug(outline.name)):
        below, above = _UNDERGROUND.search(words), _OPEN_AIR.search(words)
        if below or above:
            return bool(below)
    return None


def is_open_country(scene: AnyScene, page: str) -> bool:
    """A village, an inn or a road, as against a dungeon or a page that doesn't say."""
    return _is_dungeon(scene.world.outline(page)) is False


def lies_underground(scene: AnyScene, place: str) -> bool:
    """A dungeon's own page stands for its doorstep, and a room may be open to the sky."""
    outline = scene.world.outline(page_of(place))
    if not _is_dungeon(outline) or (outline.rooms and not key_of(place)):
        return False
    return not _SKY.search(scene.world.passage(place).text)


def darkness_at(scene: AnyScene, place: str, coming_from: str) -> bool | None:
    """None if nothing tells. What the GM has said with `dark` holds within one page."""
    world, page = scene.world, page_of(place)
    if not key_of(place):
        # A dungeon's own page stands for its doorstep.
        return None if world.outline(page).rooms else _of_page(scene, page)
    if (told := _told_by(world.passage(place).text)) is not None:
        return told
    onward = key_of(coming_from) and page_of(coming_from) == page and coming_from in world
    carried = onward and _told_by(world.passage(coming_from).text) is None
    return scene.clock.dark if carried and scene.clock.dark is not None else _of_page(scene, page)
