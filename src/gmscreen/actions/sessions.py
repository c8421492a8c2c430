"""The marks that a game session leaves in the journal, which is the only record of it."""

from gmscreen.model.events import Kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Action

# What follows it in a mark is the title, which the GM may change there.
BEFORE_TITLE = ": "


class MarkSession(Action, frozen=True, kw_only=True):
    """The step of `session start` and `session end`, which work out its number from the journal."""

    verb = "session"

    number: int
    title: str
    begins: bool

    def apply(self, scene: AnyScene) -> None:
        kind, does = (Kind.SESSION_START, "begins") if self.begins else (Kind.SESSION_END, "ends")
        told = BEFORE_TITLE + self.title if self.title else "."
        scene.tell(kind, f"Session {self.number} {does}{told}", about=[str(self.number)])
