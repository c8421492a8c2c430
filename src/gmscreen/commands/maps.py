"""The map of a place."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.play.places import find_place, here, place_choices
from gmscreen.play.verb import ADVENTURE, Arg, Key, Opt, Reply, Role
from gmscreen.play.world import page_of, place_id

if TYPE_CHECKING:
    from gmscreen.reports.maps.plan import Plan
    from gmscreen.reports.styled.lines import Line

# What a page has left of 80 columns, after its margins and a scrollbar.
_MARGINS = 3
_USUAL_WIDTH, _NARROWEST, _WIDEST = 80, 50, 400


class Map(Command, frozen=True, kw_only=True):
    """Draw a place's rooms and exits, with here, visited and cleared marked.

    An exit for which there is no room in the picture is listed under it.
    """

    verb = "map"
    key = Key("m", "map", (ADVENTURE,), rank=12)

    page: Annotated[
        str,
        Arg(
            "The place, if not the one where the party is.",
            "PAGE",
            place_choices,
            role=Role.PLACE,
            selected=True,
            rest=True,
        ),
    ] = ""
    mermaid: Annotated[bool, Opt("Print it as Mermaid, which GitHub and Obsidian draw.")] = False
    width: Annotated[int, Opt("How many columns the picture may take.")] = _USUAL_WIDTH

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports.maps.mermaid import mermaid
        from gmscreen.reports.maps.picture import picture

        if not _NARROWEST <= self.width <= _WIDEST:
            raise Refusal(f"--width must be from {_NARROWEST} to {_WIDEST}.")
        page, plan = self._plan(session)
        rooms = [
            {"id": place_id(page, room.key)}
            | {key: getattr(room, key) for key in ("key", "name", "here", "visited", "cleared")}
            for room in plan.rooms
        ]
        exits = [
            {"from": place_id(page, each.start), "to": place_id(page, each.end)}
            | {"one_way": each.one_way, "guessed": each.guessed}
            for each in plan.corridors
        ]
        ways_out = [{"from": place_id(page, each.start), "to": each.to} for each in plan.ways_out]
        data = {"id": page, "name": plan.name, "rooms": rooms, "exits": exits, "ways_out": ways_out}
        if self.mermaid:
            lines = mermaid(plan)
            return Reply(lines, data | {"mermaid": "\n".join(lines[1:-1])})
        drawn = picture(plan, self.width - _MARGINS)
        lines = [plan.name, *("".join(text for text, _ in line).rstrip() for line in drawn.lines)]
        missing = set(drawn.undrawn)
        undrawn = [
            said for said, each in zip(exits, plan.corridors, strict=True) if each in missing
        ]
        return Reply(lines, data | {"picture": "\n".join(lines), "undrawn": undrawn})

    def styled(self, session: Session) -> "tuple[str, Callable[[int], list[Line]]] | None":
        from gmscreen.reports.maps.picture import picture

        if self.mermaid:
            return None
        plan = self._plan(session)[1]

        def lines_at(width: int) -> "list[Line]":
            # An even width, so that a scrollbar doesn't have it laid out again.
            drawn = picture(plan, width + width % 2 - _MARGINS)
            return [[(" ", "plain"), *line] for line in drawn.lines]

        return plan.name, lines_at

    def _plan(self, session: Session) -> "tuple[str, Plan]":
        from gmscreen.reports.maps.survey import plan_of

        with session.campaign.reading() as scene:
            page = page_of(find_place(scene, self.page))
            if not (plan := plan_of(scene, page)).rooms:
                cure = "A heading that begins with a key, such as `## 1. Gate`, makes one."
                if (party := page_of(here(scene))) not in ("", page):
                    cure = f"`map {party}` draws where the party is."
                raise Refusal(f"{plan.name} has no rooms to draw. {cure}", about=self.page)
        return page, plan
