"""Adventure: what its keys and clicks do with the room that is looked at."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from gmscreen.actions.page_tables import rollable
from gmscreen.errors import Refusal
from gmscreen.model.pages import Link
from gmscreen.play.places import here, state_of
from gmscreen.play.room_contents import person
from gmscreen.play.spoils import has_spoils
from gmscreen.play.timekeeping import is_dark
from gmscreen.play.verb import Draft
from gmscreen.play.world import key_of, page_of
from gmscreen.reports.options import PICKING_KEYS
from gmscreen.reports.styled.lines import Line
from gmscreen.reports.styled.page_facts import (
    FIGHT,
    ROLL,
    TAKE,
    exit_runs,
    name_from,
    numbered_exits,
)
from gmscreen.reports.styled.page_runs import as_line
from gmscreen.tui.keymap import Shortcut
from gmscreen.tui.screens.browsing import BrowsingScreen
from gmscreen.tui.widgets.line_view import LineView
from gmscreen.tui.widgets.page_view import LINK
from gmscreen.words import clip

if TYPE_CHECKING:
    from gmscreen.tui.widgets.pick_bar import PickBar

_VERB_FOR_CLICK = {FIGHT: "fight here", TAKE: "take", ROLL: "page roll"}


class AdventureScreen(BrowsingScreen):
    @property
    def enter_label(self) -> str:  # type: ignore[override]
        return "rooms" if self._is_folded() else "go here"

    def _is_folded(self) -> bool:
        outline = self.index.reading.outlines.get(self.place)
        return bool(outline and outline.rooms) and self.place not in self.opened

    async def action_filter(self) -> None:
        """A room is seldom among the rows that are listed, so here `/` searches everything."""
        await self.action_find()

    def wanted(self) -> Mapping[str, object]:
        """Only the keys that have something to act on, here and now."""
        scene, place, facts = self.state.scene, self.place, self.shown().facts
        at, has = here(scene), {fact.label for fact in facts if not fact.spent}
        return {
            "import": not scene.world,
            "threat tick": self.cursor.row and not place,
            "threat edit": self.cursor.row and not place,
            "open": place and place != at and self.is_a_place(),
            "go": at and place == at,
            "travel": scene.clock.journey
            or (at and place and not key_of(place) and self.is_a_place()),
            "fight here": place == at and ("Foes" in has or "Coming" in has),
            "take": place == at and "Treasure" in has,
            "light": place == at and is_dark(scene),
            "award spoils": place == at and has_spoils(scene),
            "back": self.trail,
            "back to the party": at and place != at and not self.trail,
            # While the GM looks about these stay, since a new footer costs more than a room.
            "page roll": "Rolls" in has if place == at else key_of(place),
            "turn": place == at and key_of(at),
            "follow link": place and (place != at or self.mentions() or self._has_links()),
            "page jot": place,
            "filter": scene.world,
            "map": key_of(place),
            "page add": True,
            "edit notes": place,
            "reveal": place and not self.shown().revealed,
            "threat add": True,
            "session start": True,
        }

    def others(self, shortcuts: list[Shortcut]) -> list[Shortcut]:
        return []

    def _has_links(self) -> bool:
        return not self.shown().notice and bool(self.state.scene.world.passage(self.place).links)

    async def click(self, event: LineView.Clicked) -> None:
        """On an exit it only looks. The party goes with a double click on a row."""
        target = event.target
        if event.view not in (self.view.text, self.view.facts):
            await super().click(event)
        elif target in _VERB_FOR_CLICK:
            await self.do(self.state.keymap[_VERB_FOR_CLICK[target]])
        elif target.startswith(LINK):
            await self.run_action(f"follow({target.removeprefix(LINK)!r})")
        else:
            self.look_at(target)

    async def action_open(self) -> None:
        if self._is_folded():
            self.action_unfold()
            self.select(self.cursor.after(1))
        elif self.place and self.is_a_place():
            self.carry_out(["go", "--", self.place])
        elif self.place:
            await self.action_links()
        elif self.cursor.row:
            await self.action_begin("threat tick")

    async def action_begin(self, name: str, given: Draft | None = None) -> None:
        if name == "go" and not given and here(self.state.scene):
            await self._pick_an_exit()
        elif name == "page roll" and not given and self.place:
            await self._pick_a_roll()
        elif name == "fight join" and not given and person(self.state.scene, self.place):
            await super().action_begin(name, {"person": self.place})
        elif name == "travel" and not given and self._is_far_off():
            await super().action_begin(name, {"place": self.place})
        else:
            await super().action_begin(name, given)

    def _is_far_off(self) -> bool:
        """Whether a journey could be meant to the place that is looked at."""
        scene = self.state.scene
        elsewhere = page_of(self.place) not in ("", page_of(here(scene)))
        return elsewhere and self.is_a_place() and not scene.clock.journey

    async def _pick_bar(self) -> "PickBar":
        from gmscreen.tui.widgets.pick_bar import PickBar

        return await self.open_bar(PickBar)

    async def _pick_an_exit(self) -> None:
        """They are those of the party's room, whichever is looked at."""
        scene, at = self.state.scene, here(self.state.scene)
        there = at in scene.world
        exits = numbered_exits(scene, at) if there else {}
        rooms = scene.world.rooms(page_of(at)) if there else []

        def words(typed: str) -> list[str]:
            return ["go", "--", exits[typed][0] if typed in exits else typed]

        async def go(typed: str) -> None:
            self.carry_out(words(typed))

        picks: dict[str, Line] = {}
        for key, (to, way) in exits.items():
            been: Line = [(" ✓", "good")] * state_of(scene, to).visited
            picks[key] = [*as_line(exit_runs(scene, at, key, to, way)), *been]
        (await self._pick_bar()).ask(
            f"Go from {scene.world.label(at)}",
            picks,
            go,
            [key_of(room).casefold() for room in rooms],
            lambda typed, width: self.state.preview(words(typed), width),
        )

    async def _pick_a_roll(self) -> None:
        scene, place = self.state.scene, self.place
        offered = rollable(scene, place)

        async def roll(typed: str) -> None:
            which = str([*picks].index(typed) + 1) if typed in picks else typed
            self.carry_out(["page", "roll", "--", which, place])

        picks: dict[str, Line] = {
            key: [(words, "plain")] for key, (words, _) in zip(PICKING_KEYS, offered, strict=False)
        }
        if not picks:
            await roll("")  # It is refused, with the reason.
            return
        (await self._pick_bar()).ask(f"Roll in {scene.world.label(place)}", picks, roll)

    async def action_links(self) -> None:
        """Where its links lead, and then the pages that name it."""
        scene, place = self.state.scene, self.place
        links = scene.world.passage(place).links if place else ()
        ahead = {scene.world.target(link, page_of(place)): "" for link in links}
        ahead |= {each: " names it" for each in self.mentions() if each not in ahead}
        places = dict(
            zip(PICKING_KEYS, (to for to in ahead if to not in ("", place)), strict=False)
        )
        if not places:
            broken = (
                f"Its link to '{clip(links[0].page or links[0].anchor)}' is broken."
                if links
                else ""
            )
            raise Refusal(broken or "Nothing is linked here. A link is written [[Page name]].")

        async def follow(key: str) -> None:
            self.look_at(places[key])

        picks: dict[str, Line] = {
            key: [(name_from(scene, to, place), "plain"), (ahead[to], "quiet")]
            for key, to in places.items()
        }
        (await self._pick_bar()).ask("Follow a link", picks, follow)

    def action_follow(self, address: str) -> None:
        page, _, anchor = address.partition("#")
        link = Link(page.strip().removesuffix(".md"), anchor.strip())
        if not (to := self.state.scene.world.target(link, page_of(self.place))):
            raise Refusal(f"'{clip(address, 60)}' is not a page of this campaign.")
        self.look_at(to)

    async def action_edit_notes(self) -> None:
        from gmscreen.actions.page_edits import editable_text
        from gmscreen.tui.screens.notes import NotesScreen

        state, place = self.state, self.place
        if not place:
            raise Refusal(f"No page is selected. {state.hint('page add')} makes one.")
        write = partial(self._write, place)
        name = state.scene.world.label(place)
        await self.app.push_screen(
            NotesScreen(state, name, lambda: editable_text(state.scene, place), write, heading=name)
        )

    def _write(self, place: str, text: str) -> None:
        self.carry_out(["page", "edit", f"--text={text}", "--", place])

    def action_edit_file(self, path: str = "") -> None:
        world = self.state.scene.world
        room = not path and key_of(self.place) and self.place in world and world.room(self.place)
        self.runner.edit(path or self.file(), room.line if room else 0)
