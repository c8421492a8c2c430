"""An action as changes to files: what is written, and what undo and redo replay."""

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.store.document import parse_toml
from gmscreen.store.merge import merge
from gmscreen.store.rewrite import rewrite


class Change(Struct, frozen=True, omit_defaults=True):
    """A file's text before and after, None where there is no file.

    For a `journal`, they are only the lines that leave it and the lines that join it.
    """

    path: str
    before: str | None
    after: str | None
    journal: bool = False

    def reversed(self) -> "Change":
        return Change(self.path, self.after, self.before, self.journal)

    def applied_to(self, text: str | None) -> str | None:
        """The file's next text, given its present one, which the GM may have edited since."""
        if self.journal:
            if self.before:
                head, _, tail = (text or "").rpartition(self.before)
                return head + tail or None
            return (text or "") + (self.after or "")
        if text in (self.before, self.after):
            return self.after
        if text is None or self.before is None or self.after is None:
            raise Refusal(
                f"{self.path} has since been changed by hand. Put it back as it was first."
            )
        base, ours, theirs = (
            parse_toml(self.path, each) for each in (self.before, text, self.after)
        )
        merged, clashes = merge(base, ours, theirs)
        if clashes:
            keys = ", ".join(".".join(key) for key in clashes)
            raise Refusal(
                f"{keys} in {self.path} has since been changed by hand. Put it back first."
            )
        return rewrite(text, ours, merged)


class Step(Struct, frozen=True):
    summary: str
    changes: list[Change]

    def reversed(self) -> "Step":
        return Step(self.summary, [change.reversed() for change in self.changes])
