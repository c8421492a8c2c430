"""What has happened with a page or room, for the GM."""

from contextlib import suppress
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of
from gmscreen.reports.revealed import Sort, sort_of
from gmscreen.store.journal_lines import Entry, tag_id
from gmscreen.store.journal_pages import happenings

# A word that begins a name, and yet is not what anyone is called by.
_TITLES = frozenset(
    [
        "the",
        "old",
        "young",
        "big",
        "little",
        "mad",
        "lord",
        "lady",
        "sir",
        "dame",
        "king",
        "queen",
        "prince",
        "princess",
        "duke",
        "baron",
        "count",
        "captain",
        "sergeant",
        "master",
        "mistress",
        "father",
        "mother",
        "brother",
        "sister",
        "saint",
        "doctor",
        "elder",
    ]
)


def history_of(root: Path, scene: AnyScene, place: str, most: int = 12) -> list[Entry]:
    """Oldest first. Its own jottings are left out, since they are shown with it anyway."""
    names = [scene.world.name(place)]
    if not key_of(place):
        with suppress(Refusal):
            names += scene.world.outline(place).aliases
        if sort_of(scene, place) is Sort.PERSON:
            # In mid-play nobody types the whole of Marta Quill.
            names += [word for word in names[0].split() if word.casefold() not in _TITLES][:1]
    found = happenings(root, place, names, most * 2)
    return [each for each in found if (each.kind, each.ids) != (Kind.JOT, (tag_id(place),))][-most:]
