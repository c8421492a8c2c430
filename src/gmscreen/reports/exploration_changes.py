"""What play has changed in one page and its rooms, in a few words each."""

from collections.abc import Iterator

from gmscreen.model.adventure import PageState, PlaceState
from gmscreen.reports.sheet_changes import Difference, comings
from gmscreen.words import clip, counted, listing

# What is said of the places where each mark was set, and where it was taken off.
_MARKS = {
    "visited": ("visited {}", "no longer visited {}"),
    "cleared": ("cleared {}", "foes back in {}"),
    "taken": ("took the treasure of {}", "treasure back in {}"),
    "revealed": ("revealed {}", "concealed {}"),
}


def of_page(old: PageState, new: PageState) -> Iterator[Difference]:
    pairs: dict[str, tuple[PlaceState, PlaceState]] = {"it": (old, new)}
    for key in {**old.rooms, **new.rooms}:
        was, now = (page.rooms.get(key, PlaceState()) for page in (old, new))
        pairs[f"{key}. {now.name or was.name}".removesuffix(". ")] = was, now
    for mark, phrases in _MARKS.items():
        for value, phrase in zip((True, False), phrases, strict=True):
            places = [
                name
                for name, (was, now) in pairs.items()
                if getattr(was, mark) != getattr(now, mark) == value
            ]
            if places:
                sides = (None, ", ".join(places)) if value else (", ".join(places), None)
                yield Difference(mark, phrase.format(listing(places)), *sides)
    for name, (was, now) in pairs.items():
        if now.survivors != was.survivors and (left := len(now.survivors)):
            told = f"{counted(left, 'survivor')} in {name}"
            yield Difference("survivors", told, len(was.survivors), left)
        before, after = (
            {key: f"{name} ({clip(each.text, 60)})" for key, each in state.jottings.items()}
            for state in (was, now)
        )
        yield from comings("jottings", before, after, "jotted on {}", "jotting gone from {}")
