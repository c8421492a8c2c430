"""What the Adventure screen needs of every page: its name, its kind, and what links to it.

A large world is read through in a thread, so that neither the start nor a key waits for it.
Until then its pages go by their files' names and folders.
"""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from gmscreen.model.pages import Outline
from gmscreen.play.overlay import Overlay
from gmscreen.play.page_files import Vocabulary
from gmscreen.play.world import World, page_of, place_id
from gmscreen.store.world import WorldFolder
from gmscreen.tui.runner import Runner

# So few pages are read at once.
_FEW = 60


class Reading(Struct, frozen=True):
    """`mentions` has the places that link to each place. A page's include those of its rooms."""

    outlines: dict[str, Outline] = {}
    mentions: dict[str, list[str]] = {}


class WorldIndex:
    def __init__(self, runner: Runner) -> None:
        self._app, self._state = runner.app, runner.state
        # The thread's own, since the campaign's is used between keys.
        self._folder = WorldFolder(runner.state.campaign.root)
        self._read_for: object = None
        self.reading, self.busy = Reading(), False

    def keep_up(self) -> None:
        scene = self._state.scene
        if self.busy or self._read_for is scene or self._state.first_frame:
            return
        self._read_for = scene
        if len(scene.world) <= _FEW:
            self.reading = _read(scene.world, self.reading)
        else:
            self.busy = True
            self._app.call_after_refresh(self._app.in_background, self._read_alone)

    def _read_alone(self) -> Callable[[], None]:
        from gmscreen.reports.search import read_ahead

        self._folder.look_again()
        world = World(Overlay(self._folder), lambda text: Vocabulary({}, {}, ()))
        reading = _read(world, self.reading)
        read_ahead(self._state.campaign, world)
        return partial(self._take, reading)

    def _take(self, reading: Reading) -> None:
        self.reading, self.busy = reading, False


def _read(world: World, before: Reading) -> Reading:
    if world.outlines == before.outlines:
        return before
    mentions: dict[str, dict[str, None]] = {}
    for page, outline in world.outlines.items():
        for link in outline.links:
            source, to = place_id(page, link.room), world.target(link, page)
            for place in {to, page_of(to)} - {"", page, source}:
                mentions.setdefault(place, {})[source] = None
    return Reading(world.outlines, {place: list(each) for place, each in mentions.items()})
