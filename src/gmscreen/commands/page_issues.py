"""What is wrong with the pages, their links, and the play state that belongs to them."""

import re
from collections.abc import Iterator

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.model.pages import Link, PageRemark
from gmscreen.model.record import Issue
from gmscreen.play.orphans import Orphan, orphans
from gmscreen.play.places import here
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import World, key_of, page_of
from gmscreen.store import layout
from gmscreen.store.document import MAX_PROBLEMS, Problem, Unreadable, conflict_in
from gmscreen.words import clip, letters, nearest, slug

# Each search for a near name looks at every page.
_MOST_SEARCHES = 200
_HEADING = re.compile(r"^ {0,3}#{1,6} +(.+)", re.M)
_ANCHOR = re.compile(r"""(?:\{[^{}\n]{0,80}#|<[^<>\n]{1,80} (?:id|name)=["'])([\w-]+)""")
_STATES = re.compile(r"(?:exit|foe)s?[*_ ]{0,4}:", re.I)


def page_problems(campaign: OpenCampaign) -> Iterator[Problem]:
    scene = campaign.scene()
    world, links = scene.world, _Links(scene)
    for page, within in world.paths.items():
        path = f"{layout.WORLD}/{within}"
        try:
            text = world.text(page)
            found = [(each.line, each.why) for each in _remarks(world, page)]
        except Unreadable as unreadable:
            yield unreadable.problem
            continue
        except Refusal:
            yield Problem(path, 1, "This leads to no file. Remove it.", fatal=False)
            continue
        if conflict := conflict_in(path, text):
            yield conflict
        for link in world.outline(page).links:
            found += [(link.line, why)] if (why := links.problem(link, page)) else []
        for line, why in list(dict.fromkeys(found))[:MAX_PROBLEMS]:
            yield Problem(path, line, why, fatal=False)
    yield from campaign.folder.world.unlisted
    yield from _orphaned(campaign, scene)


def _remarks(world: World, page: str) -> list[PageRemark]:
    """Only a page with a line that states exits or foes is worth reading in full."""
    if not _STATES.search(world.text(page)):
        return list(world.outline(page).remarks)
    whole = world.page(page)
    return [remark for passage in (whole, *whole.rooms) for remark in passage.remarks]


class _Links:
    def __init__(self, scene: AnyScene) -> None:
        self.world = scene.world
        self._foes = {*scene.encounters, *scene.bestiary, *scene.rules.monsters}
        self._near: dict[str, str] = {}

    def problem(self, link: Link, source: str) -> str:
        world = self.world
        if not (to := world.target(link, source)):
            if slug(link.page.rpartition("/")[2].removesuffix(".toml")) in self._foes:
                return ""
            return f"The link to '{clip(link.page)}' leads to no page. {self._cure(link.page)}"
        if not link.anchor or key_of(to) or link.anchor[0] == "^" or to not in world.outlines:
            return ""
        text = world.text(to)
        headings = [each.strip() for each in _HEADING.findall(text)] + _ANCHOR.findall(text)
        if letters(link.anchor) in map(letters, headings):
            return ""
        rooms = world.outline(to).rooms
        known = [*(room.key for room in rooms), *(room.name for room in rooms), *headings]
        near = nearest(link.text, [room.name for room in rooms], 0.9) or nearest(link.anchor, known)
        cure = f"Did you mean {near[0]}?" if near else "Link to one of its keys or headings."
        return f"{world.name(to)} has no room or heading '{clip(link.anchor)}'. {cure}"

    def _cure(self, written: str) -> str:
        name = written.rpartition("/")[2]
        if name not in self._near and len(self._near) < _MOST_SEARCHES:
            known = [*self.world, *(each.name for each in self.world.outlines.values())]
            self._near[name] = next(iter(nearest(name, known)), "")
        near = self._near.get(name)
        return f"Did you mean {near}?" if near else "Write that page in world/, or mend the link."


def _orphaned(campaign: OpenCampaign, scene: AnyScene) -> Iterator[Problem]:
    played, lost = campaign.folder.subfolders[layout.PLAYED], list(orphans(scene))
    for orphan in lost:
        at = ("rooms", key) if (key := key_of(orphan.place)) else ("name",)
        issue = Issue(at, _told(scene, orphan))
        yield from played.document(page_of(orphan.place)).locate([issue])
    place = here(scene)
    told = any(each.place in (place, page_of(place)) for each in lost)
    unread = page_of(place) in scene.world and page_of(place) not in scene.world.outlines
    if place and place not in scene.world and not told and not unread:
        issue = Issue(("place",), f"The party is at {place}, which is in no page. Use `go PLACE`.")
        yield from campaign.folder.documents[layout.CLOCK].locate([issue])


def _told(scene: AnyScene, orphan: Orphan) -> str:
    place, match = orphan.place, orphan.match
    what = "room" if key_of(place) else "page"
    cause = f"that key is now another {what}'s" if place in scene.world else f"the {what} is gone"
    called = f" ({orphan.name})" if orphan.name else ""
    cure = f"Use `page relink {place} NEW`, or delete this."
    if match:
        command = "page relink" if orphan.sure else f"page relink {place} {match}"
        cure = f"Did you mean {match} ({scene.world.name(match)})? `{command}` moves it there."
    return f"The play state of {place}{called} is orphaned: {cause}. {cure}"
