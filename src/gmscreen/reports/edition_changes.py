"""What a new edition of the rules changes, for `upgrade` to list."""

from collections.abc import Iterator

from msgspec import Struct

from gmscreen.play.scene import AnyScene
from gmscreen.reports.sheet_changes import Difference, comings, of_creature
from gmscreen.words import plain

_REMARKS = {"archive": " (in the archive)", "fight": " (in the fight)"}


class SheetChanges(Struct, frozen=True):
    """`where` is party, fight or archive."""

    id: str
    name: str
    where: str
    changes: list[Difference]


def of_sheet(then: AnyScene, now: AnyScene, who: str, where: str) -> SheetChanges:
    old, new = then.sheet(who), now.sheet(who)
    were, are = ({key: way.name for key, way in each.attacks.items()} for each in (old, new))
    changes = [
        *of_creature(then, who, now, who),
        *(
            Difference(f"pools.{key}", f"lost the pool {most.label}", then.pool(who, key))
            for key, most in old.pools.items()
            if key not in new.pools
        ),
        *comings("attacks", were, are, "gained the attack {}", "lost the attack {}"),
        *(
            Difference("pending", f"to choose: {text}", None, text)
            for text in new.pending
            if text not in old.pending
        ),
    ]
    return SheetChanges(who, then.name(who), where, changes)


def in_lines(rules: list[str], sheets: list[SheetChanges], warnings: list[str]) -> list[str]:
    lines = _under("For the whole table", rules) or ["No rule of this game changes."]
    # Monsters of one kind change alike, and are listed once.
    alike: dict[tuple[object, ...], list[SheetChanges]] = {}
    for each in sheets:
        key = tuple(each.changes) if each.where == "fight" else (each.where, each.id)
        if each.changes:
            alike.setdefault(key, []).append(each)
    for group in alike.values():
        heading = ", ".join(each.name for each in group) + _REMARKS.get(group[0].where, "")
        lines += _under(heading, list(_told(group[0].changes)))
    if not alike:
        lines.append("No sheet changes.")
    return lines + _under("To check", warnings)


def _told(changes: list[Difference]) -> Iterator[str]:
    """A line for each number that moves, and one for all that is new."""
    yield from (each.text for each in changes if each.before is not None)
    if new := [each.text for each in changes if each.before is None]:
        yield "; ".join(new)


def _under(heading: str, lines: list[str]) -> list[str]:
    return ["", plain(heading), *(f"  {plain(line)}" for line in lines)] if lines else []
