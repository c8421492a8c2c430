"""Verbs that need more than a scene, and what every command is run with."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar

from msgspec import Struct

from gmscreen.campaign import OpenCampaign
from gmscreen.dice.rolling import Dice, read_faces
from gmscreen.play.verb import Opt, Reply, Verb

if TYPE_CHECKING:
    from gmscreen.reports.styled.lines import Line


class Options(Verb, frozen=True, kw_only=True):
    """The options that every verb takes."""

    json: Annotated[bool, Opt("Print one JSON object, and nothing else.")] = False
    dice: Annotated[str, Opt("The faces really rolled, in order: 17,4.", "FACES", many=True)] = ""
    seed: Annotated[int | None, Opt("Roll the same way every time.")] = None
    dry_run: Annotated[bool, Opt("Show what would happen, and save nothing.")] = False
    force: Annotated[bool, Opt("Overrule the rules. The journal says so.")] = False

    def new_dice(self) -> Dice:
        return Dice(read_faces(self.dice), self.seed)


class Request(Struct, frozen=True):
    verb: Verb
    options: Options = Options()


class Session:
    """Where commands run. The campaign is opened only if one of them needs it."""

    def __init__(self, folder: Path, campaign: OpenCampaign | None = None) -> None:
        self.folder = folder
        self.opened = campaign
        # The dice of the command that is running. A script's serve all its lines.
        self.dice = Dice()
        # A long command reports here, from 0 to 1. The TUI cancels one by raising a Refusal.
        self.progress: Callable[[float], None] = lambda done: None
        # One line of what it has found so far, which is shown with its progress.
        self.estimate = ""
        # The screens own standard input. While they `may_ask`, they take up a `NeedsAnswer`.
        self.on_screens = self.may_ask = False

    @property
    def campaign(self) -> OpenCampaign:
        self.opened = self.opened or OpenCampaign.nearest(self.folder)
        return self.opened


class Command(Verb, frozen=True, kw_only=True):
    """A verb that reads files or runs git, or that needs no campaign at all."""

    # The TUI runs a slow one in a thread, on its own OpenCampaign. Keys wait their turn meanwhile,
    # unless it can run beside play, which it must then neither change nor depend on.
    slow: ClassVar[bool] = False
    beside_play: ClassVar[bool] = False
    # The players may see all that it prints, its refusals and warnings too.
    for_players: ClassVar[bool] = False
    # Its reply tells what it did, and is not a report.
    changes_campaign: ClassVar[bool] = False
    # The screens show its dry run first, and go on if the GM agrees.
    asks_first: ClassVar[bool] = False

    def run(self, session: Session, options: Options) -> Reply:
        raise NotImplementedError

    def preview(self, session: Session) -> list[str]:
        return []

    def styled(self, session: Session) -> "tuple[str, Callable[[int], list[Line]]] | None":
        """For a reply that can't be wrapped as text: a title, and its lines at any width."""
        return None
