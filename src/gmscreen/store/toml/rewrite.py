"""Changes a TOML text to hold other data, and touches nothing else in it.

Statements are added and removed as whole lines, because tomlkit moves keys and drops comments
when it does that to a document. tomlkit edits inside one value, where it is exact.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import tomli

from gmscreen.errors import Refusal
from gmscreen.model.record import KeyPath
from gmscreen.store.toml.outline import Statement, comments_in, outline
from gmscreen.store.toml.render import (
    Table,
    spell_key,
    spell_pair,
    spell_table,
    spell_value,
    wants_section,
)

# (start, rank, end, text) replaces text[start:end]. At one offset, lower ranks go first: new pairs
# must precede new headers, and of two such, the one for the deeper table.
_Splice = tuple[int, int, int, str]
_PAIRS, _VALUE, _HEADER, _OLD_LINES = -100, 0, 100, 10**6


def loads(text: str) -> Table:
    return tomli.loads(text.removeprefix("\ufeff"))


def same(one: object, other: object) -> bool:
    """Equality in which `true` is not 1, and `nan` is itself."""
    if one is other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return type(one) is type(other) and (one == other or (one != one and other != other))


def rewrite(text: str, old: Table, new: Table) -> str:
    """`old` is what `text` holds. The result is parsed back, and refused unless it holds `new`."""
    return rewritten(text, old, new)[0]


def rewritten(text: str, old: Table, new: Table) -> tuple[str, Table]:
    """The new text, and its data as parsed back."""
    line_end = "\r\n" if "\r\n" in text.partition("\n")[0] + "\n" else "\n"
    unended = bool(text.lstrip("\ufeff")) and not text.endswith("\n")
    whole = text + line_end * unended
    pieces, at = [], 0
    for start, _, end, added in sorted(_Editor(whole).table((), old, new), key=lambda s: s[:2]):
        pieces += [whole[at:start], added.replace("\r\n", "\n").replace("\n", line_end)]
        at = max(at, end)
    result = "".join(pieces) + whole[at:]
    result = result.removesuffix(line_end) if unended else result
    if (parsed := _holding(result, new)) is None:
        raise Refusal("it is laid out in a way that can't be changed safely. Simplify its layout.")
    return result, parsed


def _holding(text: str, data: Table) -> Table | None:
    try:
        parsed = loads(text)
    except tomli.TOMLDecodeError:
        return None
    return parsed if parsed == data or same(parsed, data) else None


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.statements = outline(text)
        self.by_top_key: dict[KeyPath, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            self.by_top_key[statement.path[:1]].append(statement)
            if len(statement.path) > 1:
                self.by_top_key[statement.path[:2]].append(statement)

    def under(self, path: KeyPath) -> list[Statement]:
        near = self.by_top_key[path[:2]] if path else self.statements
        return [each for each in near if each.path[: len(path)] == path]

    def table(self, path: KeyPath, old: Table, new: Table) -> Iterator[_Splice]:
        added = {key: value for key, value in new.items() if key not in old}
        for key, before in old.items():
            if key in new and same(before, new[key]):
                continue
            at = (*path, key)
            statements = self.under(at)
            exact = statements[0].path == at
            if key not in new:
                yield from map(self.remove, statements)
            elif exact and not statements[0].is_header:
                yield from self.change(statements[0], before, new[key])
            elif isinstance(before, dict) and isinstance(new[key], dict) and (exact or new[key]):
                yield from self.table(at, before, new[key])
            else:
                yield from map(self.remove, statements)
                added[key] = new[key]
        if added:
            yield from self.add(path, added)

    def remove(self, statement: Statement) -> _Splice:
        """The statement goes and its comments stay. A bare header takes its blank line along."""
        start = statement.start
        comments = comments_in(self.text[start : statement.end])
        if statement.is_header and not comments:
            for blank in ("\r\n", "\n"):
                if self.text.endswith(f"\n{blank}", 0, start):
                    start -= len(blank)
                    break
        return start, _OLD_LINES, statement.end, "".join(f"{comment}\n" for comment in comments)

    def change(self, statement: Statement, old: object, new: object) -> Iterator[_Splice]:
        before = self.text[statement.value_start : statement.value_end]
        after = _respell(before, old, new)
        lost = comments_in(before)
        for comment in comments_in(after):
            if comment in lost:
                lost.remove(comment)
        if lost:
            yield (
                statement.start,
                _OLD_LINES,
                statement.start,
                "".join(f"{each}\n" for each in lost),
            )
        yield statement.value_start, _VALUE, statement.value_end, after

    def add(self, path: KeyPath, added: Table) -> Iterator[_Splice]:
        statements = self.under(path)
        pairs = [each for each in statements if not each.is_header and len(each.table) <= len(path)]
        header = next((each for each in statements if each.is_header and each.path == path), None)
        dotted = bool(pairs) and pairs[-1].table != path
        only_sections = bool(path) and not pairs and any(each.table != path for each in statements)
        sections = {
            key: value
            for key, value in added.items()
            if isinstance(value, dict)
            and not dotted
            and (only_sections or wants_section((*path, key), value))
        }
        prefix = path[len(pairs[-1].table) :] if pairs else ()
        lines = "".join(
            spell_pair((*prefix, key), value) for key, value in added.items() if key not in sections
        )
        end = statements[-1].end if path else len(self.text)
        if lines and (last := pairs[-1] if pairs else header):
            yield last.end, _PAIRS - len(path), last.end, lines
        elif lines and path:
            yield end, _HEADER - len(path), end, f"\n[{spell_key(path)}]\n{lines}"
        elif lines:
            top = self.top_of_first_table()
            yield top, _PAIRS, top, lines
        for key, value in sections.items():
            spelled = spell_table((*path, key), value)
            yield end, _HEADER - len(path), end, spelled if end else spelled.lstrip("\n")

    def top_of_first_table(self) -> int:
        """Above the comment that heads it, so that the comment stays with its table."""
        if not self.statements:
            return len(self.text)
        above = self.text[: self.statements[0].start]
        gap = max(above.rfind("\n\n"), above.rfind("\n\r\n"))
        return gap + 1 if gap >= 0 else len(above)


def _respell(spelling: str, old: object, new: object) -> str:
    """An inline table, or a list on several lines, is edited in place to keep its layout."""
    tables = isinstance(old, dict) and isinstance(new, dict)
    lists = isinstance(old, list) and isinstance(new, list)
    if (tables or lists) and spelling != spell_value(old):
        import tomlkit

        document = tomlkit.parse(f"value = {spelling}")
        _edit(document["value"], old, new)
        if _holding(edited := document.as_string(), {"value": new}):
            return edited.removeprefix("value = ")
    return spell_value(new, multiline=True)


def _edit(item: Any, old: Any, new: Any) -> None:
    from difflib import SequenceMatcher

    from tomlkit import value as parsed

    if isinstance(old, list):
        steps = SequenceMatcher(a=list(map(repr, old)), b=list(map(repr, new)), autojunk=False)
        for step, start, end, new_start, new_end in reversed(steps.get_opcodes()):
            if step != "equal":
                for index in reversed(range(start, end)):
                    del item[index]
                for each in reversed(new[new_start:new_end]):
                    item.insert(start, parsed(spell_value(each)))
        return
    for key in old.keys() - new.keys():
        del item[key]
    for key, each in new.items():
        if key in old and same(old[key], each):
            continue
        if isinstance(each, dict | list) and each and type(old.get(key)) is type(each):
            _edit(item[key], old[key], each)
        else:
            item[key] = parsed(spell_value(each))
