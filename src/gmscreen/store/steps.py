"""An action as changes to files: what is written, and what undo and redo replay."""

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.record import KeyPath
from gmscreen.store import layout
from gmscreen.store.document import parse_toml
from gmscreen.store.toml.merge import differing, merge
from gmscreen.store.toml.outline import comments_in
from gmscreen.store.toml.render import Table
from gmscreen.store.toml.rewrite import rewrite
from gmscreen.words import listing


class Clash(Refusal):
    """A hand edit or git has changed what a step would change."""

    def __init__(self, what: str) -> None:
        self.cause = f"{what} has since been changed by hand or by git."
        super().__init__(f"{self.cause} Try again.")


class Change(Struct, frozen=True, omit_defaults=True):
    """A file's text before and after, None where there is no file.

    For a journal, they are only the lines that leave it and the lines that join it.
    `mode` and `acl` are for a file that has moved here, or that undo brings back.
    """

    path: str
    before: str | None
    after: str | None
    mode: int | None = None
    acl: bytes | None = None

    @property
    def journal(self) -> bool:
        return self.path.startswith(f"{layout.JOURNAL}/")

    @property
    def page(self) -> bool:
        return self.path.startswith(f"{layout.WORLD}/")

    def reversed(self) -> "Change":
        return replace(self, before=self.after, after=self.before)

    def applied_to(self, text: str | None, *, force: bool = False) -> str | None:
        """A file's next text, given its present one, which the GM may have edited since.

        With `force`, the GM's edit stands wherever the two clash.
        """
        if text in (self.before, self.after):
            return self.after
        if self.page:
            # The GM's prose is never merged. A checkout may have changed its line ends.
            if _lines(text) == _lines(self.before):
                return self.after
            if force:
                return text
            raise self._clash([])
        versions = (self.before, text, self.after)
        base, ours, theirs = (parse_toml(self.path, each or "") for each in versions)
        if None in versions and self.path not in (layout.PARTY, layout.CLOCK):
            # Any other file is one thing, such as a character, and comes or goes whole.
            model = (self.after if self.before is None else self.before) or ""
            if text is not None and _same_content(self.path, text, model):
                return self.after if self.after is None else text
            if force:
                return text
            raise self._clash([] if text is None else list(differing(base or theirs, ours)))
        merged, clashes = merge(base, ours, theirs)
        if clashes and not force:
            raise self._clash(clashes)
        try:
            return rewrite(text or "", ours, merged) if text is not None or merged else None
        except Refusal as refusal:
            raise Refusal(f"{self.path} is unchanged: {refusal}") from None

    def already_made(self, text: str | None) -> str | None:
        """Names whatever in a file's present text is as this change would leave it."""
        if text == self.before or (text is None and self.after is not None):
            return None
        if self.page:
            return self.path if text == self.after else None
        versions = (self.after, text, self.before)
        after, now, before = (parse_toml(self.path, each or "") for each in versions)
        # Taking the change back alters just those keys in which it is made.
        taken_back = merge(after, now, before)[0]
        keys = list(differing(_filled(now), _filled(taken_back)))
        if keys or text == self.after:
            return self._named([] if None in versions else keys)
        return None

    def _clash(self, keys: list[KeyPath]) -> Clash:
        return Clash(self._named(keys))

    def _named(self, keys: list[KeyPath]) -> str:
        names = listing((".".join(key) for key in keys), most=3)
        return f"{names} in {self.path}" if keys else self.path


def _lines(text: str | None) -> str | None:
    return text and text.replace("\r\n", "\n")


def _filled(data: Table) -> Table:
    return {key: value for key, value in data.items() if value != {}}


def _same_content(path: str, one: str, other: str) -> bool:
    """Whether only spacing or line ends differ, as after a checkout on another system."""
    same_data = parse_toml(path, one) == parse_toml(path, other)
    return same_data and comments_in(one) == comments_in(other)


class Step(Struct, frozen=True):
    summary: str
    changes: list[Change]

    def reversed(self) -> "Step":
        return Step(self.summary, [change.reversed() for change in self.changes])
