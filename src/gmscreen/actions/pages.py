"""The adventure's pages: reading one, adding one, jotting on it, and showing it to the players."""

import json
import zlib
from itertools import groupby
from typing import Annotated, Any

from gmscreen.actions.exploring import SelectedPlace
from gmscreen.actions.place_reports import marks_of, place_data, place_lines
from gmscreen.actions.rolled_names import name_tables, rolled_name
from gmscreen.errors import Refusal
from gmscreen.model.adventure import Jotting
from gmscreen.model.events import Kind
from gmscreen.play.places import change_state, find_place, place_choices, state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import ADVENTURE, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.play.world import key_of, place_id
from gmscreen.words import (
    fresh_id,
    natural,
    numbered,
    one_line,
    packed,
    plain,
    proper_name,
    same_name,
    slug,
    title,
)

_KINDS = ("person", "faction", "place", "handout", "note")
_FOLDERS = {"person": ("people", "npcs")}


class ReadPage(Action, frozen=True, kw_only=True):
    """All of `page` that needs no journal."""

    page: str = ""

    def apply(self, scene: AnyScene) -> Reply:
        return _one(scene, find_place(scene, self.page)) if self.page.strip() else _all(scene)


def _all(scene: AnyScene) -> Reply:
    world = scene.world
    pages = sorted(world.outlines.items(), key=lambda each: (each[1].kind, natural(each[0])))
    width, lines, left_out = min(32, max((len(page) for page, _ in pages), default=0)), [], []
    for kind, some in groupby(pages, key=lambda each: each[1].kind):
        lines.append(title(kind or "pages"))
        lines += [plain(f"  {page:{width}}  {outline.name}") for page, outline in some]
    for page in sorted(world.paths.keys() - world.outlines.keys(), key=natural):
        try:
            world.text(page)
        except Refusal as refusal:
            left_out.append(str(refusal))
    if not world:
        lines = ["There are no pages yet. Put Markdown files in world/, or use `page add NAME`."]
    data = [{"id": page, "name": outline.name, "kind": outline.kind} for page, outline in pages]
    return Reply(lines, {"pages": data}, left_out=left_out)


def _one(scene: AnyScene, place: str) -> Reply:
    world, lines = scene.world, place_lines(scene, place)
    links, backlinks = world.links(place), world.backlinks(place)
    data: dict[str, Any] = place_data(scene, place) | {"rooms": []}
    labels = []
    if not key_of(place):
        outline = world.outline(place)
        data |= {"kind": outline.kind, "aliases": outline.aliases, "tags": outline.tags}
        data["path"] = f"world/{world.paths[place]}"
        for room in outline.rooms:
            marks = marks_of(state_of(scene, room_id := place_id(place, room.key)))
            labels.append(f"  {world.label(room_id)}" + (marks and f" ({marks})"))
            data["rooms"].append({"key": room.key, "name": room.name})
    lines += ["", "Rooms:", *map(plain, labels)] if labels else []
    for heading, ids in (("Links:", links), ("Mentioned in:", backlinks)):
        lines += packed(heading, ids) if ids else []
    data |= {"links": links, "backlinks": backlinks}
    return Reply(lines, data, subject=place)


def _kinds(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(kind) for kind in _KINDS]


class AddPage(Action, frozen=True, kw_only=True):
    """Add a person, a faction or any other page, as a new file in world/."""

    verb = "page add"
    key = Key("p", "new page", (ADVENTURE,), rank=30)

    name: Annotated[
        str, Arg("Its name; with none, one is rolled.", "NAME", ask=True, rest=True, role=Role.NAME)
    ] = ""
    text: Annotated[str, Opt("What there is to say.", "TEXT", ask=True, role=Role.PROSE)] = ""
    kind: Annotated[str, Opt("Such as person, faction or handout.", "KIND", _kinds)] = "person"
    names: Annotated[str, Opt("The table to roll a name on.", "TABLE", name_tables)] = ""

    def apply(self, scene: AnyScene) -> Reply:
        world, kind = scene.world, slug(self.kind)[:40] or "person"
        name = proper_name(self.name if self.name.strip() else rolled_name(scene, self.names))
        for page in (slug(name), fresh_id(name, ())):
            if page in world.paths and same_name(name, world.name(page)):
                cure = f"`page jot {page} TEXT` adds to it."
                raise Refusal(
                    f"There is a page {world.name(page)} already. {cure}", about=self.name
                )
        # A file in played/ may await a page that was renamed.
        within = f"{_folder_for(scene, kind)}{fresh_id(name, {*world, *scene.played})}.md"
        lines = self.text.strip().splitlines()
        body = "".join(f"\n{one_line(line, 'A line') if line.strip() else ''}" for line in lines)
        matter, rest = (
            f"---\nkind: {json.dumps(kind)}\n",
            f"---\n# {name}\n{body}" + (body and "\n"),
        )
        page = world.write(within, f"---\nkind: {kind}\n{rest}")
        if (world.name(page), world.outline(page).kind) != (name, kind):
            # Markdown or YAML would take it for something else.
            world.write(within, f"{matter}title: {json.dumps(name, ensure_ascii=False)}\n{rest}")
        said = f": {plain(lines[0])}" if lines else "."
        scene.tell(Kind.PAGE, f"New {kind}, {name}{said}", about=[page], secret=True)
        data = {"id": page, "name": name, "kind": kind, "path": f"world/{within}"}
        return Reply(data=data, subject=page)


def _folder_for(scene: AnyScene, kind: str) -> str:
    """Beside others of its kind, if they have a folder."""
    names = (kind, f"{kind}s", *_FOLDERS.get(kind, ()))
    folders = dict.fromkeys(path.rpartition("/")[0] for path in scene.world.paths.values())
    return next((f"{each}/" for each in folders if slug(each.rpartition("/")[2]) in names), "")


class Jot(Action, frozen=True, kw_only=True):
    """Note a dated line, which is shown with a page or a room. The page's file is not touched."""

    verb = "page jot"
    key = Key("n", "jot", (ADVENTURE,), rank=12)

    page: Annotated[
        str, Arg("A page or a room.", "PAGE", place_choices, selected=True, role=Role.PLACE)
    ]
    text: Annotated[str, Arg("What to note.", "TEXT", rest=True, role=Role.PROSE)]

    def apply(self, scene: AnyScene) -> Reply:
        place, text = find_place(scene, self.page), one_line(self.text, "A jotting")
        held = state_of(scene, place).jottings
        # From its words, so that two co-GMs' jottings never share a key.
        key = numbered(f"n{zlib.crc32(f'{scene.now:d} {text}'.encode()):08x}", held)
        change_state(scene, place, jottings={**held, key: Jotting(scene.now, text)})
        scene.tell(Kind.JOT, f"{scene.world.label(place)}: {text}", about=[place], secret=True)
        return Reply(data={"id": place, "at": scene.now.label, "text": text}, subject=place)


class RevealPage(Action, frozen=True, kw_only=True):
    """Show the players a page's or a room's read-aloud text, or the whole of a handout."""

    verb = "reveal"
    key = Key("R", "reveal", (ADVENTURE,), rank=14)

    page: SelectedPlace = ""

    def apply(self, scene: AnyScene) -> Reply:
        place = find_place(scene, self.page)
        label, passage = scene.world.label(place), scene.world.passage(place)
        data = {"id": place, "revealed": True}
        if state_of(scene, place).revealed:
            return Reply([f"{label} is revealed already."], data, subject=place)
        change_state(scene, place, revealed=True)
        # The players' view is made from the state, so that `conceal` takes all of it back.
        told = f"{label} is revealed to the players."
        scene.tell(Kind.PAGE_REVEAL, told, about=[place], secret=True)
        handout = scene.world.outline(place.partition("/")[0]).kind in ("handout", "handouts")
        bare = "They see only its name: it has no block quote to read aloud."
        return Reply([] if handout or passage.read_aloud else [bare], data, subject=place)


class ConcealPage(Action, frozen=True, kw_only=True):
    """Take a page or a room out of the players' view again."""

    verb = "conceal"
    key = Key("H", "conceal", (ADVENTURE,))

    page: SelectedPlace = ""

    def apply(self, scene: AnyScene) -> Reply:
        place = find_place(scene, self.page)
        label, data = scene.world.label(place), {"id": place, "revealed": False}
        if not state_of(scene, place).revealed:
            return Reply([f"{label} is not revealed."], data, subject=place)
        change_state(scene, place, revealed=False)
        told = f"{label} is concealed from the players."
        scene.tell(Kind.PAGE_CONCEAL, told, about=[place], secret=True)
        return Reply(data=data, subject=place)
