"""The three-way merge by key that undo and git's merge driver share."""

from collections.abc import Iterator

from gmscreen.model.record import KeyPath
from gmscreen.store.toml.outline import fold
from gmscreen.store.toml.render import Table
from gmscreen.store.toml.rewrite import same

_ABSENT = object()


def merge(base: Table, ours: Table, theirs: Table, at: KeyPath = ()) -> tuple[Table, list[KeyPath]]:
    """Ours, with what they changed since the base. Where both changed a key, ours stands."""
    merged, clashes = dict(ours), []
    spellings = [{fold(key): key for key in table} for table in (base, ours, theirs)]
    if sum(map(len, spellings)) < len(base) + len(ours) + len(theirs):
        # Two keys of one table fold alike, so here only the exact spelling tells them apart.
        spellings = [{key: key for key in table} for table in (base, ours, theirs)]
    for name in {**spellings[2], **spellings[0]}:
        was, mine, other = (
            table[keys[name]] if name in keys else _ABSENT
            for table, keys in zip((base, ours, theirs), spellings, strict=True)
        )
        key = spellings[1].get(name) or spellings[2].get(name) or spellings[0][name]
        if same(was, other) or same(mine, other):
            continue
        if same(was, mine) and other is _ABSENT:
            del merged[key]
        elif _by_key(was, mine, other, top=not at):
            tables = [each if isinstance(each, dict) else {} for each in (was, mine, other)]
            merged[key], inner = merge(tables[0], tables[1], tables[2], (*at, key))
            clashes += inner
            if not merged[key] and _ABSENT in (mine, other):
                del merged[key]
        elif same(was, mine):
            merged[key] = other
        elif (both := _both_added(name, was, mine, other)) is not None:
            merged[key] = both
        else:
            clashes.append((*at, key))
    return merged, clashes


def differing(one: Table, other: Table, at: KeyPath = ()) -> Iterator[KeyPath]:
    for key in {**one, **other}:
        first, second = one.get(key, _ABSENT), other.get(key, _ABSENT)
        if isinstance(first, dict) and isinstance(second, dict):
            yield from differing(first, second, (*at, key))
        elif not same(first, second):
            yield (*at, key)


def _both_added(name: str, was: object, mine: object, other: object) -> object | None:
    """Joining or leaving the party, and lines added under the same notes, are no clash."""
    if isinstance(mine, list) and isinstance(other, list) and name == fold("marching_order"):
        before = was if isinstance(was, list) else []
        if [who for who in other if who in before] == [who for who in before if who in other]:
            kept = [who for who in mine if who in other or who not in before]
            return kept + [who for who in other if who not in before and who not in mine]
    if (
        isinstance(was, str)
        and isinstance(mine, str)
        and isinstance(other, str)
        and name == "notes"
    ):
        stem = was.rstrip() + "\n"
        if mine.startswith(stem) and other.startswith(stem):
            return f"{mine.rstrip()}\n{other.removeprefix(stem)}"
    return None


def _by_key(was: object, mine: object, other: object, *, top: bool) -> bool:
    """A top-level table that is gone is only empty. Deeper down, it is an entry removed."""
    if not (isinstance(was, dict) or was is _ABSENT):
        return False
    return all(isinstance(each, dict) or (top and each is _ABSENT) for each in (mine, other))
