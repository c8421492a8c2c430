"""The GM's own changes to a page, and play state following a page or room that has moved."""

import re
from itertools import takewhile
from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.campaign import MAX_PAGE_BYTES
from gmscreen.model.events import Kind
from gmscreen.play.orphans import move_states, orphans
from gmscreen.play.places import find_place, place_choices, put_state, state_of, states
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Action, Arg, Choice, Draft, Opt, Reply, Role
from gmscreen.play.world import key_of, page_of, place_id
from gmscreen.words import clip, pick, plain

_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def _cut(scene: AnyScene, place: str) -> tuple[str, list[str], str]:
    """What comes before it in its file, its own lines with their ends, and what comes after."""
    stored = scene.world.text(page_of(place))
    mark, lines = _BOM * stored.startswith(_BOM), _LINE.findall(stored.removeprefix(_BOM))
    if not (room := key_of(place) and scene.world.room(place)):
        return mark, lines, ""
    first, last = room.line - 1, room.last_line
    return mark + "".join(lines[:first]), lines[first:last], "".join(lines[last:])


def _bare(lines: list[str]) -> list[str]:
    return [line.rstrip("\r\n") for line in lines]


def editable_text(scene: AnyScene, place: str) -> str:
    """What `page edit` replaces: a room with its heading, or the whole of a page's file."""
    return "\n".join(_bare(_cut(scene, place)[1]))


def _spliced(before: str, old: list[str], after: str, typed: str) -> str:
    """The lines that are unchanged, at either end, keep even their line ends."""
    was, new = _bare(old), _bare(_LINE.findall(typed.removeprefix(_BOM)))
    usual = re.search(r"\r\n|\r|\n", "".join([*old, after, before]))
    ends = [line[len(bare) :] for line, bare in zip(old, was, strict=True)]
    head = sum(takewhile(bool, map(str.__eq__, was, new)))
    tail = sum(takewhile(bool, map(str.__eq__, reversed(was[head:]), reversed(new[head:]))))
    kept = [*ends[:head], *[""] * (len(new) - head - tail), *ends[len(ends) - tail :]]
    line_ends = [end or (usual[0] if usual else "\n") for end in kept]
    if ends and new:
        line_ends[-1] = ends[-1]
    return before + "".join(map(str.__add__, new, line_ends)) + after


class EditPage(Action, frozen=True, kw_only=True):
    """Replace a room's text, with its heading, or a page's whole file.

    The rest of the file stays as it is. A room that is given another key keeps its state.
    """

    verb = "page edit"

    page: Annotated[
        str,
        Arg("A page or a room.", "PAGE", place_choices, selected=True, rest=True, role=Role.PLACE),
    ]
    text: Annotated[str, Opt("The new Markdown.", "TEXT", role=Role.PROSE)]
    was: Annotated[
        str | None, Opt("Refuse if the text is no longer this.", "TEXT", role=Role.PROSE)
    ] = None

    def apply(self, scene: AnyScene) -> Reply:
        world, place = scene.world, find_place(scene, self.page)
        page, label, present = page_of(place), world.label(place), editable_text(scene, place)
        if self.was is not None and self.was.rstrip("\n") != present.rstrip("\n"):
            scene.forbid(f"{label} has been changed elsewhere since you began.", "Edit it again")
        before, old, after = _cut(scene, place)
        text = _spliced(before, old, after, self.text)
        if self.text == present or text == world.text(page):
            return Reply([f"{label} is unchanged."], {"id": place}, subject=place)
        if len(text.encode()) > MAX_PAGE_BYTES or "\0" in text:
            raise Refusal("A page holds up to 1 MiB of text. Shorten or split it.")
        room, keys = world.room(place), world.rooms(page)
        world.write(world.paths[page], text)
        now = place
        if room:
            last = room.line + self.text.count("\n")
            there = [each for each in world.outline(page).rooms if room.line <= each.line <= last]
            ids = [place_id(page, each.key) for each in there]
            now = place if place in ids else next((each for each in ids if each not in keys), "")
            if not now:
                cause = "has another room's key" if ids else "begins with no key"
                cure = f"Begin it like `{clip(plain(_bare(old)[0]))}`"
                scene.forbid(f"That text {cause}, so {label} would be gone.", cure)
            elif now != place:
                move_states(scene, {place: now})
            elif (state := state_of(scene, place)).name:
                put_state(scene, place, replace(state, name=world.name(place)))
        now = now or page
        scene.tell(Kind.PREPARATION, f"{world.label(now)} is edited.", about=[now], secret=True)
        return Reply(data={"id": now}, subject=now)


def _orphaned(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(each.place, each.name, usual=False) for each in orphans(scene)]


class Relink(Action, frozen=True, kw_only=True):
    """Move play state to a page that was renamed, or a room that was renumbered.

    Alone, it moves all that has one match of the same name. `validate` lists what is orphaned.
    """

    verb = "page relink"

    old: Annotated[str, Arg("The id that it had.", "OLD", _orphaned)] = ""
    new: Annotated[
        str,
        Arg("Where it is now; by default the nearest match.", "NEW", place_choices, rest=True),
    ] = ""

    def apply(self, scene: AnyScene) -> Reply:
        moved: list[tuple[str, str]] = []
        # A renamed page comes first, and only then can its rooms be looked for.
        for moves in [self._asked(scene)] if self.old else (_sure(scene) for _ in range(2)):
            move_states(scene, moves)
            moved += moves.items()
        left = list(orphans(scene))
        lines = [
            f"{each.place} is still orphaned. Use `page relink {each.place} {each.match or 'NEW'}`."
            for each in left
        ]
        data = {
            "moved": [{"from": old, "to": new} for old, new in moved],
            "orphaned": [each.place for each in left],
        }
        return Reply([*map(plain, lines)] if moved or left else ["Nothing is orphaned."], data)

    def _asked(self, scene: AnyScene) -> dict[str, str]:
        played = dict.fromkeys([*scene.played, *(place for place, _ in states(scene))])
        old = pick(self.old, list(played), "play state of")
        if self.new:
            # A bare key means a room of the same page.
            beside = place_id(page_of(old), self.new)
            new = beside if key_of(old) and beside in scene.world else find_place(scene, self.new)
        elif not (new := next((each.match for each in orphans(scene) if each.place == old), "")):
            raise Refusal(f"Nothing is known to be {old} now. Name it: `page relink {old} NEW`.")
        if new == old:
            raise Refusal(f"Its state is at {old} already. Name another place.", about=self.new)
        return {old: new}


def _sure(scene: AnyScene) -> dict[str, str]:
    return {each.place: each.match for each in orphans(scene) if each.sure}
