"""The verbs that only make sense in a shell."""

import sys
from pathlib import Path
from typing import Annotated

from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.play.verb import Arg, Opt, Reply
from gmscreen.systems import MAIN_GAME

GameId = Annotated[str, Opt("The game: tiat, itdatd, lucky-stars, cool-name or slayers.", "ID")]


class Init(Command, frozen=True, kw_only=True):
    """Make a new campaign folder."""

    verb = "init"

    folder: Annotated[str, Arg("Where.", "DIR")]
    system: GameId = MAIN_GAME
    sample: Annotated[bool, Opt("Start from the game's sample campaign.")] = False
    name: Annotated[str, Opt("The campaign's name; by default the folder's.")] = ""

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.store.new_campaign import found

        folder = session.folder / self.folder
        found(folder, self.system, sample=self.sample, name=self.name, dry_run=options.dry_run)
        # A folder's name may hold bytes that are no text, and JSON has no way to write those.
        path = str(folder).encode(errors="replace").decode()
        return Reply([f"Made {path}. Open it with: gmscreen -C {path}"], {"path": path})


class Demo(Command, frozen=True, kw_only=True):
    """Open a sample campaign, copied to your data folder."""

    verb = "demo"

    system: GameId = MAIN_GAME

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.store.home import sample_copy

        need_terminal()
        open_screens(sample_copy(self.system))
        return Reply()


class Watch(Command, frozen=True, kw_only=True):
    """The players' view: follows the game live, and can change nothing."""

    verb = "watch"
    for_players = True

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.tui.watch import watch

        need_terminal()
        watch(session.folder)
        return Reply()


class Run(Command, frozen=True, kw_only=True):
    """Run a command a line. It stops at the first refusal."""

    verb = "run"

    file: Annotated[str, Arg("A file of commands, or - for standard input.")]


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "The screens need a terminal. Over SSH, use `ssh -t`; for scripts, see --help."
        )


def open_screens(folder: Path) -> None:
    from gmscreen.tui.app import play

    play(folder)
