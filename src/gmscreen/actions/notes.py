"""The GM's own notes in the journal."""

from typing import Annotated

from gmscreen.model.events import Kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    EVERYWHERE,
    Action,
    Arg,
    Key,
    Opt,
    Role,
)
from gmscreen.words import (
    one_line,
)


class Note(Action, frozen=True, kw_only=True):
    """Write a note in the journal. It is the GM's alone unless --public."""

    verb = "note"
    key = Key("N", "journal note", EVERYWHERE)

    text: Annotated[str, Arg("The note.", rest=True, role=Role.PROSE)]
    public: Annotated[bool, Opt("Let it into the players' recap.")] = False

    def apply(self, scene: AnyScene) -> None:
        scene.tell(Kind.NOTE, one_line(self.text, "A note"), secret=not self.public)
